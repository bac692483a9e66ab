// What the replacements for library functions have in common.
//
// They are compiled to bitcode, linked into the program and instrumented with it. Each file holds
// one primitive, and defines the C and C++ library functions through which programs reach it.

#ifndef POOLPROOF_CHECKER_INTERCEPT_INTERCEPT_H_
#define POOLPROOF_CHECKER_INTERCEPT_INTERCEPT_H_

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

// The pthread_t that the program knows a thread by, and back. No thread has the id 0.
pthread_t HandleOf(ThreadId thread);
ThreadId ThreadOf(pthread_t handle);

// Waits on the condition `channel` with `mutex` released. False on a timeout.
bool WaitUnlocked(const void* channel, pthread_mutex_t* mutex, Instant deadline);

// Work for the end of the calling thread: the destructors of its thread-local variables come
// first, then everything else.
void AtThreadExit(void (*function)(void*), void* argument);
void DestroyThreadLocals();

}  // namespace poolproof::intercept

#endif  // POOLPROOF_CHECKER_INTERCEPT_INTERCEPT_H_
