// expect: verified
// A second reader enters while the first holds the lock; a writer cannot.

#include <cassert>
#include <shared_mutex>
#include <thread>

int main() {
  std::shared_mutex mutex;
  const std::shared_lock first(mutex);
  std::thread other([&] {
    assert(!mutex.try_lock());
    const std::shared_lock second(mutex);
  });
  other.join();
}
