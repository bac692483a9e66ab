// expect: assertion with -DSTORE=relaxed -DLOAD=relaxed
// expect: assertion with -DSTORE=release -DLOAD=acquire
// expect: verified with -DSTORE=seq_cst -DLOAD=seq_cst
// RWC: a reader sees x but not y, while the writer of y misses x. Only seq_cst forbids it.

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
int a, b, c;

int main() {
  std::thread first([] { x.store(1, kStore); });
  std::thread second([] {
    a = x.load(kLoad);
    b = y.load(kLoad);
  });
  y.store(1, kStore);
  c = x.load(kLoad);
  first.join();
  second.join();
  assert(!(a == 1 && b == 0 && c == 0));
}
