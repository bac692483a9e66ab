// expect: assertion with -DSTORE=relaxed -DLOAD=relaxed
// expect: assertion with -DSTORE=release -DLOAD=acquire
// expect: assertion with -DSTORE=seq_cst -DLOAD=acquire
// expect: verified with -DSTORE=release -DLOAD=seq_cst
// expect: verified with -DSTORE=seq_cst -DLOAD=seq_cst
// IRIW: two readers agree on the order of independent stores only if their loads are seq_cst.
// [atomics.order]/4 then puts each load that misses a store before the one that sees it.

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
int a, b, c, d;

int main() {
  std::thread first([] { x.store(1, kStore); });
  std::thread second([] { y.store(1, kStore); });
  std::thread third([] {
    a = x.load(kLoad);
    b = y.load(kLoad);
  });
  c = y.load(kLoad);
  d = x.load(kLoad);
  first.join();
  second.join();
  third.join();
  assert(!(a == 1 && b == 0 && c == 1 && d == 0));
}
