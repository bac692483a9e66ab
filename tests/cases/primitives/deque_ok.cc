// expect: verified
// A consumer tests a deque for emptiness under the lock.

#include <cassert>
#include <deque>
#include <mutex>
#include <thread>

int main() {
  std::mutex mutex;
  std::deque<int> jobs;
  std::thread producer([&] {
    const std::lock_guard lock(mutex);
    jobs.push_back(1);
  });
  {
    const std::lock_guard lock(mutex);
    if (!jobs.empty()) jobs.pop_front();
  }
  producer.join();
  assert(jobs.size() <= 1);
}
