// expect: assertion with -DSTORE=relaxed -DLOAD=relaxed
// expect: assertion with -DSTORE=release -DLOAD=acquire
// expect: assertion with -DSTORE=seq_cst -DLOAD=acquire
// expect: assertion with -DSTORE=release -DLOAD=seq_cst
// expect: verified with -DSTORE=seq_cst -DLOAD=seq_cst
// SB: each thread stores, then loads the other variable. Only seq_cst forbids two stale loads.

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
int a, b;

int main() {
  std::thread first([] {
    x.store(1, kStore);
    a = y.load(kLoad);
  });
  y.store(1, kStore);
  b = x.load(kLoad);
  first.join();
  assert(a == 1 || b == 1);
}
