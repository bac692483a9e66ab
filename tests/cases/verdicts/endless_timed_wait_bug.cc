// expect: livelock
// A timed wait is retried for ever for a flag that nobody sets.

#include <chrono>
#include <condition_variable>
#include <mutex>

int main() {
  std::mutex mutex;
  std::condition_variable changed;
  bool ready = false;
  std::unique_lock lock(mutex);
  while (!ready) changed.wait_for(lock, std::chrono::seconds(1));
}
