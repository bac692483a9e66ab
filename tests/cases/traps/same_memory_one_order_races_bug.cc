// expect: data-race with -DMAIN_WRITES_EARLY=1
// expect: data-race with -DMAIN_WRITES_EARLY=0
// Both orders of two empty critical sections leave the same memory, but only one orders the writes.

#include <atomic>
#include <mutex>
#include <thread>

#ifndef MAIN_WRITES_EARLY
#define MAIN_WRITES_EARLY 1
#endif

std::mutex mutex;
std::atomic<int> passed{0};
volatile int data = 0;

void Work(bool early) {
  if (early) data = 0;
  {
    const std::lock_guard lock(mutex);
  }
  passed.fetch_add(1, std::memory_order_relaxed);
  if (early) return;
  while (passed.load(std::memory_order_relaxed) != 2) std::this_thread::yield();
  data = 0;
}

int main() {
  std::thread worker(Work, !MAIN_WRITES_EARLY);
  Work(MAIN_WRITES_EARLY);
  worker.join();
}
