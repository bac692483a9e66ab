// expect: assertion with -DSTORE=relaxed -DLOAD=relaxed
// expect: verified with -DSTORE=release -DLOAD=acquire
// A strong compare-exchange may fail on a stale value.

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

int main() {
  std::thread first([] {
    x.store(1, std::memory_order_relaxed);
    y.store(1, kStore);
  });
  int expected = 1;
  if (y.load(kLoad) == 1) x.compare_exchange_strong(expected, 2, std::memory_order_relaxed);
  assert(expected == 1);
  first.join();
}
