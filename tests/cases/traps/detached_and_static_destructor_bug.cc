// expect: use-after-free|data-race
// A detached thread reads a global vector that is destroyed when main returns.

#include <atomic>
#include <thread>
#include <vector>

std::vector<int> table(3, 1);
std::atomic<bool> started{false};

int main() {
  std::thread([] {
    started = true;
    const volatile int value = table[1];
    static_cast<void>(value);
  }).detach();
  while (!started) std::this_thread::yield();
}
