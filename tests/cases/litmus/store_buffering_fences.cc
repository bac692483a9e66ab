// expect: assertion with -DFIRST=acq_rel -DSECOND=acq_rel
// expect: assertion with -DFIRST=seq_cst -DSECOND=acq_rel
// expect: assertion with -DFIRST=release -DSECOND=acquire
// expect: verified with -DFIRST=seq_cst -DSECOND=seq_cst
// SB with a fence between each store and load. Both fences must be seq_cst.

#include <atomic>
#include <cassert>
#include <thread>

#ifndef FIRST
#define FIRST seq_cst
#endif
#ifndef SECOND
#define SECOND seq_cst
#endif

constexpr auto kFirst = std::memory_order::FIRST;
constexpr auto kSecond = std::memory_order::SECOND;

std::atomic<int> x{0};
std::atomic<int> y{0};
int a, b;

int main() {
  std::thread first([] {
    x.store(1, std::memory_order_relaxed);
    std::atomic_thread_fence(kFirst);
    a = y.load(std::memory_order_relaxed);
  });
  y.store(1, std::memory_order_relaxed);
  std::atomic_thread_fence(kSecond);
  b = x.load(std::memory_order_relaxed);
  first.join();
  assert(a == 1 || b == 1);
}
