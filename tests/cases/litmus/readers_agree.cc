// expect: verified with -DSTORE=relaxed -DLOAD=relaxed
// expect: verified with -DSTORE=release -DLOAD=acquire
// expect: verified with -DSTORE=seq_cst -DLOAD=seq_cst
// CoRR2: two readers never see two stores to one variable in opposite orders.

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
int a, b, c, d;

int main() {
  std::thread first([] { x.store(1, kStore); });
  std::thread second([] { x.store(2, kStore); });
  std::thread third([] {
    a = x.load(kLoad);
    b = x.load(kLoad);
  });
  c = x.load(kLoad);
  d = x.load(kLoad);
  first.join();
  second.join();
  third.join();
  assert(!(a == 1 && b == 2 && c == 2 && d == 1));
}
