// expect: terminate
// On an early return a thread is destroyed while joinable.

#include <atomic>
#include <thread>

std::atomic<bool> done{false};

int main() {
  std::thread worker([] { done = true; });
  if (done) return 0;
  worker.join();
}
