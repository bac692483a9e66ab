// expect: verified with -DSTORE=relaxed -DLOAD=relaxed
// expect: verified with -DSTORE=release -DLOAD=acquire
// expect: verified with -DSTORE=seq_cst -DLOAD=seq_cst
// CoRR: a second load never sees an older store than the first did.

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
int a, b;

int main() {
  std::thread first([] {
    x.store(1, kStore);
    x.store(2, kStore);
  });
  a = x.load(kLoad);
  b = x.load(kLoad);
  first.join();
  assert(a <= b);
}
