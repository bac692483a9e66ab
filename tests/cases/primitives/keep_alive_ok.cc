// expect: verified
// A worker waits for a job, and starts a new keep-alive whenever one ends.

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
    changed.wait_until(lock, std::chrono::steady_clock::now() + std::chrono::seconds(1));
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
