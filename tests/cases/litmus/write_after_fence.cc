// expect: verified with -DWRITE_FIRST=1
// expect: data-race with -DWRITE_FIRST=0
// A release fence publishes only what comes before it.

#include <atomic>
#include <cassert>
#include <thread>

#ifndef WRITE_FIRST
#define WRITE_FIRST 1
#endif

int data = 0;
std::atomic<int> flag{0};

int main() {
  std::thread first([] {
    if (WRITE_FIRST) data = 1;
    std::atomic_thread_fence(std::memory_order_release);
    if (!WRITE_FIRST) data = 1;
    flag.store(1, std::memory_order_relaxed);
  });
  if (flag.load(std::memory_order_acquire) == 1) assert(data == 1);
  first.join();
}
