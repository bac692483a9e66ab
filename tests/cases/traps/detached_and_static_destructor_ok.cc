// expect: verified
// A detached thread reads a global vector that is never destroyed.

#include <atomic>
#include <thread>
#include <vector>

const std::vector<int>& table = *new std::vector<int>(3, 1);
std::atomic<bool> started{false};

int main() {
  std::thread([] {
    started = true;
    const volatile int value = table[1];
    static_cast<void>(value);
  }).detach();
  while (!started) std::this_thread::yield();
}
