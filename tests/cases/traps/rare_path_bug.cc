// expect: data-race
// A write happens only if two threads alternate exactly, and is not locked.

#include <atomic>
#include <cassert>
#include <mutex>
#include <thread>

std::mutex mutex;
std::atomic<int> turn{0};
int data = 0;

bool Advance(int from) {
  return turn.compare_exchange_strong(from, from + 1, std::memory_order_relaxed);
}

int main() {
  std::thread worker([] {
    if (Advance(1) && Advance(3) && Advance(5)) {
      data = 1;
    }
  });
  Advance(0);
  Advance(2);
  Advance(4);
  {
    const std::lock_guard lock(mutex);
    assert(data <= 1);
  }
  worker.join();
}
