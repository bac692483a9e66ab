// expect: data-race with -DSTORE=relaxed
// expect: verified with -DSTORE=release
// Since C++20, a later relaxed store by the releasing thread does not continue the sequence.

#include <atomic>
#include <cassert>
#include <thread>

#ifndef STORE
#define STORE release
#endif

constexpr auto kStore = std::memory_order::STORE;

int data = 0;
std::atomic<int> flag{0};

int main() {
  std::thread first([] {
    data = 1;
    flag.store(1, std::memory_order_release);
    flag.store(2, kStore);
  });
  if (flag.load(std::memory_order_acquire) == 2) assert(data == 1);
  first.join();
}
