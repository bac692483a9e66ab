// expect: data-race
// Allocating and freeing unrelated blocks of different sizes orders nothing.

#include <atomic>
#include <cassert>
#include <thread>
#include <vector>

int data = 0;
std::atomic<bool> done{false};

int main() {
  std::thread worker([] {
    data = 1;
    const std::vector<int> block(4);
    done.store(true, std::memory_order_relaxed);
  });
  while (!done.load(std::memory_order_relaxed)) std::this_thread::yield();
  const std::vector<int> block(400);
  assert(data == 1);
  worker.join();
}
