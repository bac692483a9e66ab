// expect: verified
// Each store depends on the load before it, so no value can appear from nowhere.

#include <atomic>
#include <cassert>
#include <thread>

std::atomic<int> x{0};
std::atomic<int> y{0};

int main() {
  std::thread other([] {
    if (x.load(std::memory_order_relaxed) != 0) y.store(1, std::memory_order_relaxed);
  });
  x.store(y.load(std::memory_order_relaxed), std::memory_order_relaxed);
  other.join();
  assert(x == 0 && y == 0);
}
