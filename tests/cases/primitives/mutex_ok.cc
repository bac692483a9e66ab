// expect: verified
// Two threads increment a counter under one mutex.

#include <cassert>
#include <mutex>
#include <thread>

std::mutex mutex;
int count = 0;

int main() {
  std::thread worker([] {
    const std::lock_guard lock(mutex);
    ++count;
  });
  {
    const std::lock_guard lock(mutex);
    ++count;
  }
  worker.join();
  assert(count == 2);
}
