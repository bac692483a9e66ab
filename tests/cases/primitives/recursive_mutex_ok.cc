// expect: verified
// A recursive mutex is locked twice and unlocked twice before a join.

#include <cassert>
#include <mutex>
#include <thread>

int main() {
  std::recursive_mutex mutex;
  int count = 0;
  std::thread worker([&] {
    const std::lock_guard lock(mutex);
    ++count;
  });
  mutex.lock();
  mutex.lock();
  ++count;
  mutex.unlock();
  mutex.unlock();
  worker.join();
  assert(count == 2);
}
