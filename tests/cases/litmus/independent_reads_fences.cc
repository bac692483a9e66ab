// expect: assertion with -DFENCE=acquire
// expect: assertion with -DFENCE=acq_rel
// expect: verified with -DFENCE=seq_cst
// IRIW with a fence between each reader's relaxed loads. Since C++20, seq_cst fences suffice.

#include <atomic>
#include <cassert>
#include <thread>

#ifndef FENCE
#define FENCE seq_cst
#endif

constexpr auto kFence = std::memory_order::FENCE;

std::atomic<int> x{0};
std::atomic<int> y{0};
int a, b, c, d;

int main() {
  std::thread first([] { x.store(1, std::memory_order_relaxed); });
  std::thread second([] { y.store(1, std::memory_order_relaxed); });
  std::thread third([] {
    a = x.load(std::memory_order_relaxed);
    std::atomic_thread_fence(kFence);
    b = y.load(std::memory_order_relaxed);
  });
  c = y.load(std::memory_order_relaxed);
  std::atomic_thread_fence(kFence);
  d = x.load(std::memory_order_relaxed);
  first.join();
  second.join();
  third.join();
  assert(!(a == 1 && b == 0 && c == 1 && d == 0));
}
