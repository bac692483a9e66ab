// expect: verified
// A timed wait may time out however long it is; its result is the predicate's.

#include <cassert>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

std::mutex mutex;
std::condition_variable changed;
bool ready = false;

int main() {
  std::thread worker([] {
    const std::lock_guard lock(mutex);
    ready = true;
    changed.notify_one();
  });
  {
    std::unique_lock lock(mutex);
    const bool result = changed.wait_for(lock, std::chrono::hours(1), [] { return ready; });
    assert(result == ready);
  }
  worker.join();
}
