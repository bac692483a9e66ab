// Futexes, and waiting on an atomic.

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdarg>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {
namespace {

struct Call {
  uint32_t* word;
  int operation;
  uint32_t value;
  const timespec* time = nullptr;
  uint32_t bits = FUTEX_BITSET_MATCH_ANY;

  int command() const { return operation & FUTEX_CMD_MASK; }
  bool waits() const { return command() == FUTEX_WAIT || command() == FUTEX_WAIT_BITSET; }
  bool wakes() const { return command() == FUTEX_WAKE || command() == FUTEX_WAKE_BITSET; }

  // To Linux, a private and a shared futex at one address are two.
  const void* channel() const {
    const bool is_private = (operation & FUTEX_PRIVATE_FLAG) != 0 || ReplaysFormatOne();
    return reinterpret_cast<const char*>(word) + (is_private ? 0 : 1);
  }
};

// These return a result, or minus an error number.

// The comparison reads the newest store, as the kernel's does.
long FutexWait(const Call& call) {
  const int64_t limit = Nanoseconds(call.time);
  const Instant deadline = call.command() == FUTEX_WAIT ? After(limit) : limit;
  Interact(Operation::kFutexWait, call.word);
  if (Peek(call.word) != call.value) return -EAGAIN;
  return Sleep(call.channel(), nullptr, deadline) ? 0 : -ETIMEDOUT;
}

// Linux reads the count as signed, and wakes one before it tests it.
long FutexWake(const Call& call) {
  Interact(Operation::kFutexWake, call.word);
  const uint32_t count =
      ReplaysFormatOne() ? call.value : std::max(static_cast<int32_t>(call.value), 1);
  return Wake(Operation::kFutexWake, call.channel(), count >= INT32_MAX ? kEveryone : count);
}

long Futex(const Call& call) {
  if (!call.waits() && !call.wakes()) {
    Stop(Verdict::kUnsupported, "a futex operation other than wait and wake");
  }
  if (!IsValid(call.time)) return -EINVAL;
  if (call.time != nullptr && call.time->tv_sec < 0 && !ReplaysFormatOne()) return -EINVAL;
  if ((call.operation & FUTEX_CLOCK_REALTIME) != 0 && call.command() != FUTEX_WAIT_BITSET) {
    return -ENOSYS;
  }
  if (call.bits == 0 || !__builtin_is_aligned(call.word, sizeof *call.word)) return -EINVAL;
  if (call.bits != FUTEX_BITSET_MATCH_ANY) Stop(Verdict::kUnsupported, "a futex bit set");
  return call.waits() ? FutexWait(call) : FutexWake(call);
}

}  // namespace

extern "C" {

long syscall(long number, ...) noexcept {
  if (number == SYS_gettid) return gettid();
  if (number != SYS_futex) Stop(Verdict::kUnsupported, "syscall() other than futex");
  va_list arguments;
  va_start(arguments, number);
  Call call = {va_arg(arguments, uint32_t*), va_arg(arguments, int), va_arg(arguments, uint32_t)};
  if (call.waits()) call.time = va_arg(arguments, const timespec*);
  if (call.command() == FUTEX_WAIT_BITSET || call.command() == FUTEX_WAKE_BITSET) {
    if (!call.waits()) va_arg(arguments, void*);
    va_arg(arguments, void*);
    call.bits = va_arg(arguments, uint32_t);
  }
  va_end(arguments);
  const long result = Futex(call);
  if (result >= 0) return result;
  errno = static_cast<int>(-result);
  return -1;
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
