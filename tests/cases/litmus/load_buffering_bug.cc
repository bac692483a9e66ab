// expect: assertion
// says: (early)
// The consumer frees the slot with a relaxed store, so its load may read the producer's next value.

#include <atomic>
#include <cassert>
#include <thread>

std::atomic<int> slot{1};
std::atomic<bool> full{true};

int main() {
  std::thread producer([] {
    while (full.load(std::memory_order_acquire)) {
    }
    slot.store(2, std::memory_order_relaxed);
  });
  const int got = slot.load(std::memory_order_relaxed);
  full.store(false, std::memory_order_relaxed);
  producer.join();
  assert(got == 1);
}
