// expect: verified
// Two threads increment with one read-modify-write.

#include <atomic>
#include <cassert>
#include <thread>

std::atomic<int> count{0};

void Increment() { ++count; }

int main() {
  std::thread worker(Increment);
  Increment();
  worker.join();
  assert(count == 2);
}
