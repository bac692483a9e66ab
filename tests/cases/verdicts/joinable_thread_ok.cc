// expect: verified
// On an early return a jthread is still joined.

#include <atomic>
#include <thread>

std::atomic<bool> done{false};

int main() {
  std::jthread worker([] { done = true; });
  if (done) return 0;
  worker.join();
}
