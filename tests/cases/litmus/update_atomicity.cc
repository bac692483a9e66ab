// expect: verified with -DUPDATE=relaxed
// expect: verified with -DUPDATE=acquire
// expect: verified with -DUPDATE=release
// expect: verified with -DUPDATE=acq_rel
// expect: verified with -DUPDATE=seq_cst
// Two read-modify-writes never read the same store, at any order.

#include <atomic>
#include <cassert>
#include <thread>

#ifndef UPDATE
#define UPDATE seq_cst
#endif

constexpr auto kUpdate = std::memory_order::UPDATE;

std::atomic<int> x{0};
int a, b;

int main() {
  std::thread first([] { a = x.fetch_add(1, kUpdate); });
  b = x.fetch_add(1, kUpdate);
  first.join();
  assert(a + b == 1 && x == 2);
}
