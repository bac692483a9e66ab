// expect: assertion
// A try_lock fails while another thread is inside a critical section that has no other step.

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
  if (mutex.try_lock()) {
    ++count;
    mutex.unlock();
  }
  worker.join();
  assert(count == 2);
}
