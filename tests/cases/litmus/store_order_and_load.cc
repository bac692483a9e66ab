// expect: assertion with -DSTORE=relaxed -DLOAD=relaxed
// expect: assertion with -DSTORE=release -DLOAD=acquire
// expect: verified with -DSTORE=seq_cst -DLOAD=seq_cst
// R: a thread whose store to y comes last can still miss x, unless all is seq_cst.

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
    x.store(1, kStore);
    y.store(1, kStore);
  });
  y.store(2, kStore);
  a = x.load(kLoad);
  first.join();
  assert(!(y == 2 && a == 0));
}
