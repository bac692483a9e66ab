// expect: crash
// The program aborts in one schedule.

#include <atomic>
#include <cstdlib>
#include <thread>

int main() {
  std::atomic<bool> done{false};
  std::thread worker([&] { done = true; });
  if (done) std::abort();
  worker.join();
}
