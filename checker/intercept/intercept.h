// What the replacements for library functions have in common.
//
// They are compiled to bitcode, linked into the program and instrumented with it. Each file holds
// one primitive, and defines the C and C++ library functions through which programs reach it.

#ifndef POOLPROOF_CHECKER_INTERCEPT_INTERCEPT_H_
#define POOLPROOF_CHECKER_INTERCEPT_INTERCEPT_H_

#include <bits/stand_ins.h>
#include <pthread.h>

#include <cstdint>
#include <ctime>

#include "checker/abi/kernel.h"

namespace poolproof::intercept {

using namespace kernel;

inline constexpr int64_t kNanosecondsPerSecond = 1'000'000'000;

[[noreturn]] inline void Misuse(const char* message, const void* object = nullptr) {
  Stop(Verdict::kMisuse, message, object);
}

// A misuse that format 1 let pass, so that one of its schedules still reaches its own failure.
inline void Forbid(const char* message, const void* object = nullptr) {
  if (!ReplaysFormatOne()) Misuse(message, object);
}

// The kind of a lock that has been destroyed.
inline constexpr uint32_t kDestroyed = 0xFFFF;

inline LockRules RulesOf(uint32_t kind) {
  return (kind & POOLPROOF_STANDARD_LOCK) != 0 ? LockRules::kStandard : LockRules::kPosix;
}

// The primitive's own state, kept in the bytes of the library's opaque type.
template <typename State, typename Opaque>
State* StateIn(Opaque* opaque) {
  static_assert(sizeof(State) <= sizeof(Opaque));
  return reinterpret_cast<State*>(opaque);
}

inline int64_t Nanoseconds(int64_t seconds, int64_t nanoseconds) {
  if (seconds < 0) return 0;
  if (seconds >= kForever / kNanosecondsPerSecond) return kForever;
  return seconds * kNanosecondsPerSecond + nanoseconds;
}

inline int64_t Nanoseconds(const timespec* time) {
  return time == nullptr ? kForever : Nanoseconds(time->tv_sec, time->tv_nsec);
}

// A wait with a time or a clock that these refuse gives EINVAL.
inline bool IsValid(const timespec* time) {
  return time == nullptr || (time->tv_nsec >= 0 && time->tv_nsec < kNanosecondsPerSecond) ||
         ReplaysFormatOne();
}

inline bool CanWaitBy(clockid_t clock) {
  return clock == CLOCK_REALTIME || clock == CLOCK_MONOTONIC;
}

// The pthread_t that the program knows a thread by, and back. No thread has the id 0.
pthread_t HandleOf(ThreadId thread);
ThreadId ThreadOf(pthread_t handle);

// Waits on the condition `channel` with `mutex` released. Returns 0 or an error number.
int WaitUnlocked(const void* channel, pthread_mutex_t* mutex, Instant deadline);

// Lists of work for later. The newest runs first.
using Destructor = void (*)(void*);
struct Cleanup {
  Destructor function;
  void* argument;
  Cleanup* next;
};
Cleanup* Prepend(Destructor function, void* argument, Cleanup* list);
bool RunNext(Cleanup*& list);

// The instrumenter defines it, so that other programs have none of the code that it guards.
extern "C" bool poolproof_calls_pthread_exit() noexcept;

// Returns what `function` returns, or what it passes to pthread_exit.
using ThreadFunction = void* (*)(void*);
void* RunUntilPthreadExit(ThreadFunction function, void* argument);

// The end of a thread: its thread-local variables go, then the values of its keys. The last thread
// to end exits the program.
void CountNewThread();
void DestroyThreadLocals();
void AfterThreadLocals(Destructor function, void* argument);
[[noreturn]] void EndThread(void* result);
[[noreturn]] void EndMainThread(void* result);
[[noreturn]] void ExitAsLastThread();

// For the standard's at_thread_exit functions, which exit() runs too.
void AtThreadExit(Destructor function, void* argument);

}  // namespace poolproof::intercept

#endif  // POOLPROOF_CHECKER_INTERCEPT_INTERCEPT_H_
