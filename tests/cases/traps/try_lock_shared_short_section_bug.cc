// expect: assertion
// A writer's try_lock fails while a reader is inside an empty section.

#include <cassert>
#include <mutex>
#include <shared_mutex>
#include <thread>

int main() {
  std::shared_mutex mutex;
  std::thread reader([&] { const std::shared_lock lock(mutex); });
  {
    const std::unique_lock lock(mutex, std::try_to_lock);
    assert(lock.owns_lock());
  }
  reader.join();
}
