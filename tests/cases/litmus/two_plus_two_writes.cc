// expect: assertion with -DSTORE=relaxed
// expect: assertion with -DSTORE=release
// expect: verified with -DSTORE=seq_cst
// 2+2W: unless the stores are seq_cst, both threads' first stores can be the final values.

#include <atomic>
#include <cassert>
#include <thread>

#ifndef STORE
#define STORE seq_cst
#endif

constexpr auto kStore = std::memory_order::STORE;

std::atomic<int> x{0};
std::atomic<int> y{0};

int main() {
  std::thread first([] {
    x.store(1, kStore);
    y.store(2, kStore);
  });
  y.store(1, kStore);
  x.store(2, kStore);
  first.join();
  assert(!(x == 1 && y == 1));
}
