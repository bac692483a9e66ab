// expect: data-race
// A consumer tests a deque for emptiness before taking the lock.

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
  if (!jobs.empty()) {
    const std::lock_guard lock(mutex);
    jobs.pop_front();
  }
  producer.join();
  assert(jobs.size() <= 1);
}
