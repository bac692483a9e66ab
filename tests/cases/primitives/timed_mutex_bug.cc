// expect: assertion
// A timed lock may time out while another thread holds the mutex.

#include <cassert>
#include <chrono>
#include <mutex>
#include <thread>

int main() {
  std::timed_mutex mutex;
  int count = 0;
  std::thread worker([&] {
    const std::lock_guard lock(mutex);
    ++count;
  });
  if (mutex.try_lock_for(std::chrono::seconds(1))) {
    ++count;
    mutex.unlock();
  }
  worker.join();
  assert(count == 2);
}
