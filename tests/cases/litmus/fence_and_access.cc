// expect: data-race with -DSTORE=relaxed -DLOAD=acquire
// expect: data-race with -DSTORE=release -DLOAD=relaxed
// expect: verified with -DSTORE=release -DLOAD=acquire
// A fence on one side pairs with an ordered access on the other, along a chain of two flags.

#include <atomic>
#include <cassert>
#include <thread>

#ifndef STORE
#define STORE seq_cst
#endif
#ifndef LOAD
#define LOAD seq_cst
#endif

constexpr auto kStore = std::memory_order::STORE;
constexpr auto kLoad = std::memory_order::LOAD;

std::atomic<int> x{0};
std::atomic<int> y{0};
int data = 0;

int main() {
  std::thread first([] {
    data = 1;
    std::atomic_thread_fence(std::memory_order_release);
    x.store(1, std::memory_order_relaxed);
  });
  std::thread second([] {
    if (x.load(kLoad) == 1) y.store(1, kStore);
  });
  if (y.load(std::memory_order_relaxed) == 1) {
    std::atomic_thread_fence(std::memory_order_acquire);
    assert(data == 1);
  }
  first.join();
  second.join();
}
