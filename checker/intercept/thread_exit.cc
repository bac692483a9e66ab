// What runs as a thread ends: thread_local destructors, and then those of its keys.

#include <cxxabi.h>

#include <utility>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {
namespace {

// Plain pointers, so that only the threads that need it pay for a destructor.
constinit thread_local Cleanup* destructors = nullptr;
constinit thread_local Cleanup* afterwards = nullptr;

// The threads that have not ended. Only a program that calls pthread_exit counts them.
uint32_t running = 1;

}  // namespace

Cleanup* Prepend(Destructor function, void* argument, Cleanup* list) {
  auto* const cleanup = static_cast<Cleanup*>(Allocate(sizeof(Cleanup), alignof(Cleanup)));
  *cleanup = {function, argument, list};
  return cleanup;
}

bool RunNext(Cleanup*& list) {
  if (list == nullptr) return false;
  const Cleanup cleanup = *list;
  Free(std::exchange(list, cleanup.next));
  cleanup.function(cleanup.argument);
  return true;
}

void AfterThreadLocals(Destructor function, void* argument) {
  afterwards = Prepend(function, argument, afterwards);
}

void DestroyThreadLocals() {
  while (RunNext(destructors) ||
         (afterwards != nullptr && ReplaysFormatOne() && RunNext(afterwards))) {
  }
}

void CountNewThread() {
  if (poolproof_calls_pthread_exit()) Poke(&running, Peek(&running) + 1);
}

void EndThread(void* result) {
  RunNext(afterwards);
  if (poolproof_calls_pthread_exit() && !ReplaysFormatOne()) {
    Change(Operation::kEnd, &running);
    Poke(&running, Peek(&running) - 1);
    if (Peek(&running) == 0) {
      Acquire(&running);
      ExitAsLastThread();
    }
    Release(&running);
  }
  // glibc never destroys these: main's, and those that a key's destructor made.
  while (destructors != nullptr) Free(std::exchange(destructors, destructors->next));
  ExitThread(result);
}

void EndMainThread(void* result) {
  if (ReplaysFormatOne()) DestroyThreadLocals();
  Watch(&running);  // Any thread may now be the last.
  EndThread(result);
}

extern "C" int __cxa_thread_atexit(Destructor function, void* argument, void*) noexcept {
  destructors = Prepend(function, argument, destructors);
  return 0;
}

}  // namespace poolproof::intercept
