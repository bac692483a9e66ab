// expect: deadlock in SharedWakeOfPrivateWait
// expect: deadlock in PrivateWakeOfSharedWait
// expect: verified in BothPrivate
// expect: deadlock in NegativeCountWakesOne
// expect: verified in ZeroCountWakesOne
// Whom a futex call wakes.

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <climits>
#include <thread>

#include "parts/scenarios.h"

std::atomic<int> word;

void WakeTwo(int wait, int wake, unsigned count) {
  const auto await = [=] {
    while (word == 0) syscall(SYS_futex, &word, wait, 0, nullptr);
  };
  const std::jthread waiters[] = {std::jthread(await), std::jthread(await)};
  word = 1;
  syscall(SYS_futex, &word, wake, count);
  if (count == 0) syscall(SYS_futex, &word, wake, count);
}

void SharedWakeOfPrivateWait() { WakeTwo(FUTEX_WAIT_PRIVATE, FUTEX_WAKE, INT_MAX); }
void PrivateWakeOfSharedWait() { WakeTwo(FUTEX_WAIT, FUTEX_WAKE_PRIVATE, INT_MAX); }
void BothPrivate() { WakeTwo(FUTEX_WAIT_PRIVATE, FUTEX_WAKE_PRIVATE, INT_MAX); }

// Linux reads the count as signed, and wakes one before it tests it.
void NegativeCountWakesOne() { WakeTwo(FUTEX_WAIT, FUTEX_WAKE, UINT_MAX); }
void ZeroCountWakesOne() { WakeTwo(FUTEX_WAIT, FUTEX_WAKE, 0); }

int main(int, char** argv) {
  SCENARIO(SharedWakeOfPrivateWait)
  SCENARIO(PrivateWakeOfSharedWait)
  SCENARIO(BothPrivate)
  SCENARIO(NegativeCountWakesOne)
  SCENARIO(ZeroCountWakesOne)
  return 1;
}
