// expect: assertion
// A worker waits for a job, and exits when its keep-alive ends.

#include <cassert>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

std::mutex mutex;
std::condition_variable changed;
bool pending = false;
bool ran = false;

void Work() {
  std::unique_lock lock(mutex);
  while (!pending) {
    if (changed.wait_for(lock, std::chrono::seconds(1)) == std::cv_status::timeout) return;
  }
  ran = true;
}

int main() {
  std::thread worker(Work);
  {
    const std::lock_guard lock(mutex);
    pending = true;
  }
  changed.notify_one();
  worker.join();
  assert(ran);
}
