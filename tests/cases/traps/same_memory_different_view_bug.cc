// expect: assertion
// replays: v1:assertion:::0x4,1x5,0c0,0c1:9e452241
// Both orders of two critical sections leave the same memory, but only one allows a stale read.

#include <atomic>
#include <cassert>
#include <mutex>
#include <thread>

std::mutex mutex;
std::atomic<int> value{0};
std::atomic<int> done{0};

int main() {
  std::thread writer([] {
    value.store(1, std::memory_order_relaxed);
    {
      const std::lock_guard lock(mutex);
    }
    done.store(1, std::memory_order_relaxed);
  });
  {
    const std::lock_guard lock(mutex);
  }
  while (done.load(std::memory_order_relaxed) == 0) std::this_thread::yield();
  assert(value.load(std::memory_order_relaxed) == 1);
  writer.join();
}
