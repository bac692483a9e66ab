// expect: deadlock
// A recursive mutex is locked twice and unlocked once before a join.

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
  worker.join();
  mutex.unlock();
  assert(count == 2);
}
