// expect: verified
// Successive threads, and successive calls, reuse stack addresses without sharing anything.

#include <atomic>
#include <cassert>
#include <thread>

std::atomic<int> finished{0};

[[gnu::noinline]] void Work() {
  volatile int scratch[4] = {};
  scratch[1] = 1;
  finished.fetch_add(scratch[1], std::memory_order_relaxed);
}

int main() {
  std::thread(Work).detach();
  while (finished.load(std::memory_order_relaxed) != 1) std::this_thread::yield();
  std::thread second(Work);
  Work();
  second.join();
  assert(finished == 3);
}
