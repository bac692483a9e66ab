// expect: verified
// A block freed by one thread may be allocated by another, with no race between their uses.

#include <atomic>
#include <cassert>
#include <thread>
#include <vector>

std::atomic<int> step{0};

void Work() {
  for (int i = 0; i < 2; ++i) {
    const std::vector<int> block(4, 1);
    step.fetch_add(block[i], std::memory_order_relaxed);
  }
}

int main() {
  std::thread worker(Work);
  Work();
  worker.join();
  assert(step == 4);
}
