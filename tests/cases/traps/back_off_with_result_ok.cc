// expect: verified
// options: --time-limit 60
// A back-off that returns its mutex is one lock too. Otherwise this could not be searched.

#include <mutex>
#include <thread>

std::mutex& Lock(std::mutex& mutex) {
  for (int tries = 0; tries < 1000; ++tries) {
    if (mutex.try_lock()) return mutex;
    std::this_thread::yield();
  }
  mutex.lock();
  return mutex;
}

int main() {
  std::mutex mutex;
  int count = 0;
  std::jthread threads[5];
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      const std::lock_guard lock(Lock(mutex), std::adopt_lock);
      ++count;
    });
  }
}
