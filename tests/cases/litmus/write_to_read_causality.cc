// expect: assertion with -DSTORE=relaxed -DLOAD=relaxed
// expect: assertion with -DSTORE=release -DLOAD=relaxed
// expect: assertion with -DSTORE=relaxed -DLOAD=acquire
// expect: verified with -DSTORE=release -DLOAD=acquire
// expect: verified with -DSTORE=seq_cst -DLOAD=seq_cst
// WRC: a release passes on a store that its thread only read.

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
  std::thread first([] { x.store(1, std::memory_order_relaxed); });
  std::thread second([] {
    if (x.load(std::memory_order_relaxed) == 1) y.store(1, kStore);
  });
  if (y.load(kLoad) == 1) assert(x.load(std::memory_order_relaxed) == 1);
  first.join();
  second.join();
}
