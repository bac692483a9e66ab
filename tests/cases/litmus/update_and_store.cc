// expect: verified with -DSTORE=relaxed -DUPDATE=relaxed
// expect: verified with -DSTORE=release -DUPDATE=acq_rel
// expect: verified with -DSTORE=seq_cst -DUPDATE=seq_cst
// No store comes between a read-modify-write and the store it read.

#include <atomic>
#include <cassert>
#include <thread>

#ifndef STORE
#define STORE seq_cst
#endif
#ifndef UPDATE
#define UPDATE seq_cst
#endif

constexpr auto kStore = std::memory_order::STORE;
constexpr auto kUpdate = std::memory_order::UPDATE;

std::atomic<int> x{0};
int a;

int main() {
  std::thread first([] { x.store(10, kStore); });
  a = x.fetch_add(1, kUpdate);
  first.join();
  assert(x == (a == 0 ? 10 : 11));
}
