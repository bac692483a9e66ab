// Futexes, and waiting on an atomic.

#include <linux/futex.h>
#include <sys/syscall.h>

#include <cerrno>
#include <cstdarg>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {
namespace {

// Returns 0 or an error number. The comparison reads the newest store, as the kernel's does.
int FutexWait(uint32_t* word, uint32_t expected, Instant deadline) {
  Interact(Operation::kFutexWait, word);
  if (Peek(word) != expected) return EAGAIN;
  return Sleep(word, nullptr, deadline) ? 0 : ETIMEDOUT;
}

long Futex(uint32_t* word, int operation, uint32_t value, const timespec* time) {
  const int command = operation & FUTEX_CMD_MASK;
  if (command == FUTEX_WAKE || command == FUTEX_WAKE_BITSET) {
    Interact(Operation::kFutexWake, word);
    return Wake(Operation::kFutexWake, word, value >= INT32_MAX ? kEveryone : value);
  }
  if (command != FUTEX_WAIT && command != FUTEX_WAIT_BITSET) {
    Stop(Verdict::kUnsupported, "a futex operation other than wait and wake");
  }
  const int64_t limit = Nanoseconds(time);
  const int error = FutexWait(word, value, command == FUTEX_WAIT ? After(limit) : limit);
  if (error == 0) return 0;
  errno = error;
  return -1;
}

}  // namespace

extern "C" {

long syscall(long number, ...) noexcept {
  if (number == SYS_gettid) return Self();
  if (number != SYS_futex) Stop(Verdict::kUnsupported, "syscall() other than futex");
  va_list arguments;
  va_start(arguments, number);
  auto* const word = va_arg(arguments, uint32_t*);
  const int operation = va_arg(arguments, int);
  const uint32_t value = va_arg(arguments, uint32_t);
  const int command = operation & FUTEX_CMD_MASK;
  const bool waits = command == FUTEX_WAIT || command == FUTEX_WAIT_BITSET;
  const timespec* const time = waits ? va_arg(arguments, const timespec*) : nullptr;
  if (command == FUTEX_WAIT_BITSET || command == FUTEX_WAKE_BITSET) {
    if (!waits) va_arg(arguments, void*);
    va_arg(arguments, void*);
    if (va_arg(arguments, uint32_t) != FUTEX_BITSET_MATCH_ANY) {
      Stop(Verdict::kUnsupported, "a futex bit set");
    }
  }
  va_end(arguments);
  return Futex(word, operation, value, time);
}

// For the overlay of <bits/atomic_wait.h>, just after a load. A stale one may have missed a
// notification that the standard says must wake it, so it loads again.
void poolproof_atomic_sleep(const void* atomic) noexcept {
  if (!LastLoadWasStale()) Sleep(atomic, nullptr, kForever);
}

void poolproof_atomic_notify(const void* atomic, bool all) noexcept {
  Wake(all ? Operation::kNotifyAll : Operation::kNotifyOne, atomic, all ? kEveryone : 1);
}

}  // extern "C"
}  // namespace poolproof::intercept
