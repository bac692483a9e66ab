// expect: verified
// While one thread owns a recursive timed mutex, every attempt by another fails.

#include <cassert>
#include <chrono>
#include <mutex>
#include <thread>

int main() {
  std::recursive_timed_mutex mutex;
  const std::lock_guard lock(mutex);
  {
    const std::lock_guard again(mutex);
  }
  std::thread other([&] {
    assert(!mutex.try_lock());
    assert(!mutex.try_lock_for(std::chrono::seconds(1)));
    assert(!mutex.try_lock_until(std::chrono::system_clock::now() + std::chrono::seconds(1)));
  });
  other.join();
}
