// expect: assertion with -DSTORE=relaxed -DLOAD=relaxed
// expect: assertion with -DSTORE=release -DLOAD=relaxed
// expect: verified with -DSTORE=release -DLOAD=acquire
// expect: verified with -DSTORE=seq_cst -DLOAD=seq_cst
// S: a store made after seeing a flag overwrites the earlier one only if the flag synchronises.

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
int a;

int main() {
  std::thread first([] {
    x.store(2, std::memory_order_relaxed);
    y.store(1, kStore);
  });
  a = y.load(kLoad);
  x.store(1, std::memory_order_relaxed);
  first.join();
  assert(!(a == 1 && x == 2));
}
