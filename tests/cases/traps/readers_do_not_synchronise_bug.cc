// expect: data-race
// One reader's unlock does not order its writes before another reader's lock.

#include <atomic>
#include <shared_mutex>
#include <thread>

std::shared_mutex mutex;
std::atomic<bool> left{false};
int hits = 0;

int main() {
  std::thread reader([] {
    {
      const std::shared_lock lock(mutex);
      ++hits;
    }
    left.store(true, std::memory_order_relaxed);
  });
  while (!left.load(std::memory_order_relaxed)) std::this_thread::yield();
  {
    const std::shared_lock lock(mutex);
    ++hits;
  }
  reader.join();
}
