// expect: data-race
// A write is ordered after the later of two reads, but not after the earlier one.

#include <atomic>
#include <cassert>
#include <thread>

int data = 1;
std::atomic<int> seen{0};

int main() {
  std::thread first([] { seen.store(data, std::memory_order_relaxed); });
  while (seen.load(std::memory_order_relaxed) == 0) std::this_thread::yield();
  std::thread second([] { assert(data == 1); });
  second.join();
  data = 2;
  first.join();
}
