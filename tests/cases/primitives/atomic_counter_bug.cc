// expect: assertion
// Two threads increment with a load and a store.

#include <atomic>
#include <cassert>
#include <thread>

std::atomic<int> count{0};

void Increment() { count = count + 1; }

int main() {
  std::thread worker(Increment);
  Increment();
  worker.join();
  assert(count == 2);
}
