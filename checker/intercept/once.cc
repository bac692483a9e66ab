// Things that happen once: call_once, pthread_once and function-local statics.

#include <cxxabi.h>
#include <pthread.h>

#include <mutex>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {
namespace {

// One word. kDone is in its first byte, which is the one the C++ ABI tests.
constexpr uint32_t kDone = 1;
constexpr uint32_t kRunning = 1 << 8;

// Being done is final, so no other thread needs a turn before this is seen.
bool IsDone(const uint32_t* once) {
  if (Peek(once) != kDone) return false;
  Acquire(once);
  return true;
}

bool Begin(uint32_t* once) {
  if (Uses(Reduction::kPrivateCounts) && IsDone(once)) return false;
  Take(Operation::kBeginOnce, once, kRunning, kForever);
  if (Peek(once) == kDone) return false;
  Poke(once, kRunning);
  return true;
}

void End(uint32_t* once, bool done) {
  Give(Operation::kEndOnce, once);
  Poke(once, done ? kDone : 0);
  Release(once);
}

}  // namespace

extern "C" {

int pthread_once(pthread_once_t* opaque, void (*function)()) {
  uint32_t* const once = StateIn<uint32_t>(opaque);
  if (!Begin(once)) return 0;
  struct Ender {
    ~Ender() { End(once, done); }
    uint32_t* once;
    bool done = false;
  } ender{once};
  function();
  ender.done = true;
  return 0;
}

}  // extern "C"
}  // namespace poolproof::intercept

namespace __cxxabiv1 {

namespace intercept = poolproof::intercept;

extern "C" int __cxa_guard_acquire(__guard* guard) {
  return intercept::Begin(intercept::StateIn<uint32_t>(guard)) ? 1 : 0;
}

extern "C" void __cxa_guard_release(__guard* guard) noexcept {
  intercept::End(intercept::StateIn<uint32_t>(guard), true);
}

extern "C" void __cxa_guard_abort(__guard* guard) noexcept {
  intercept::End(intercept::StateIn<uint32_t>(guard), false);
}

}  // namespace __cxxabiv1

namespace std {

__thread void* __once_callable;
__thread void (*__once_call)();
extern "C" void __once_proxy() { __once_call(); }

}  // namespace std
