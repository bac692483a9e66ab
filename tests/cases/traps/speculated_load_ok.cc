// expect: verified
// A read that only an optimiser would hoist above its condition is no race.

#include <atomic>
#include <cassert>
#include <thread>

int data = 0;
int fallback = 1;
std::atomic<bool> ready{false};

int main() {
  std::thread worker([] {
    data = 1;
    ready.store(true, std::memory_order_release);
  });
  const int value = ready.load(std::memory_order_acquire) ? data : fallback;
  assert(value == 1);
  worker.join();
}
