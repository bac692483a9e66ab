// expect: assertion
// An atomic is set and cleared inside a critical section; a thread without the lock can see it set.

#include <atomic>
#include <cassert>
#include <mutex>
#include <thread>

int main() {
  std::mutex mutex;
  std::atomic<bool> busy{false};
  std::thread worker([&] {
    const std::lock_guard lock(mutex);
    busy = true;
    busy = false;
  });
  assert(!busy);
  worker.join();
}
