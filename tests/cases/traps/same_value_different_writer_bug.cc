// expect: data-race
// Two threads store the same value to a flag, but only one store publishes the data.

#include <atomic>
#include <cassert>
#include <thread>

std::atomic<int> flag{0};
std::atomic<int> relay{0};
int data = 0;

int main() {
  std::thread first([] {
    data = 1;
    relay.store(1, std::memory_order_release);
    flag.store(1, std::memory_order_release);
  });
  std::thread second([] {
    if (relay.load(std::memory_order_relaxed) == 1) flag.store(1, std::memory_order_release);
  });
  if (flag.load(std::memory_order_acquire) == 1) assert(data == 1);
  first.join();
  second.join();
}
