// expect: deadlock
// replays: v1:deadlock:::0x3,1x3,0,1:732455eb
// A raw futex is woken before its word changes.

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <thread>

std::atomic<int> word{0};

void Futex(int operation, int value) {
  syscall(SYS_futex, &word, operation, value, nullptr, nullptr, 0);
}

int main() {
  std::thread waker([] {
    Futex(FUTEX_WAKE_PRIVATE, 1);
    word = 1;
  });
  while (word == 0) Futex(FUTEX_WAIT_PRIVATE, 0);
  waker.join();
}
