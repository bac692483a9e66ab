// expect: data-race with -DFENCE=acq_rel
// expect: data-race with -DFENCE=seq_cst
// A signal fence orders nothing between threads.

#include <atomic>
#include <cassert>
#include <thread>

#ifndef FENCE
#define FENCE seq_cst
#endif

constexpr auto kFence = std::memory_order::FENCE;

int data = 0;
std::atomic<int> flag{0};

int main() {
  std::thread first([] {
    data = 1;
    std::atomic_signal_fence(kFence);
    flag.store(1, std::memory_order_relaxed);
  });
  if (flag.load(std::memory_order_acquire) == 1) assert(data == 1);
  first.join();
}
