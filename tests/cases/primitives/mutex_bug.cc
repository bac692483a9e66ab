// expect: data-race
// Two threads increment a counter under different mutexes.

#include <cassert>
#include <mutex>
#include <thread>

std::mutex mutex;
std::mutex other;
int count = 0;

int main() {
  std::thread worker([] {
    const std::lock_guard lock(mutex);
    ++count;
  });
  {
    const std::lock_guard lock(other);
    ++count;
  }
  worker.join();
  assert(count == 2);
}
