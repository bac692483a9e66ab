// expect: verified
// A spin lock made of an atomic_flag is released with release order.

#include <atomic>
#include <cassert>
#include <thread>

std::atomic_flag locked;
int count = 0;

void Increment() {
  while (locked.test_and_set(std::memory_order_acquire)) std::this_thread::yield();
  ++count;
  locked.clear(std::memory_order_release);
}

int main() {
  std::thread worker(Increment);
  Increment();
  worker.join();
  assert(count == 2);
}
