// expect: verified
// A relaxed spin with no yield ends, since a store becomes visible in finite time.

#include <atomic>
#include <thread>

int main() {
  std::atomic<bool> done{false};
  std::thread worker([&] { done.store(true, std::memory_order_relaxed); });
  while (!done.load(std::memory_order_relaxed)) {
  }
  worker.join();
}
