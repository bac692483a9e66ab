// expect: assertion
// A thread that spins for ever must not keep the search from running the one that fails.

#include <atomic>
#include <cassert>
#include <thread>

std::atomic<int> noise{0};
std::atomic<bool> started{false};

int main() {
  std::thread([] {
    for (;;) noise.fetch_xor(1);
  }).detach();
  std::thread worker([] { started = true; });
  assert(!started);
  worker.join();
}
