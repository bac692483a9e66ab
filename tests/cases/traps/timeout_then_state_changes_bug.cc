// expect: assertion
// The state can change between a wait's timeout and its retaking of the mutex.

#include <cassert>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

std::mutex mutex;
std::condition_variable changed;
bool ready = false;

int main() {
  std::unique_lock lock(mutex);
  std::thread worker([] {
    const std::lock_guard guard(mutex);
    ready = true;
    changed.notify_one();
  });
  if (changed.wait_for(lock, std::chrono::seconds(1)) == std::cv_status::timeout) assert(!ready);
  lock.unlock();
  worker.join();
}
