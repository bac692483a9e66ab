// expect: verified
// A reader checks the result of a timed shared lock.

#include <cassert>
#include <chrono>
#include <mutex>
#include <shared_mutex>
#include <thread>

int main() {
  std::shared_timed_mutex mutex;
  int value = 0;
  std::thread writer([&] {
    const std::unique_lock lock(mutex, std::chrono::seconds(1));
    if (lock) value = 1;
  });
  {
    const std::shared_lock lock(mutex, std::chrono::seconds(1));
    if (lock) assert(value <= 1);
  }
  writer.join();
}
