// expect: misuse
// says: calling queue::front when it is empty
// After a spurious wake-up, front() and pop() are called on an empty queue, which breaks their
// precondition.

#include <condition_variable>
#include <mutex>
#include <queue>
#include <thread>
std::mutex m;
std::condition_variable cv;
std::queue<int> jobs;
int total = 0;
int main() {
  std::thread worker([] {
    std::unique_lock lock(m);
    if (jobs.empty()) cv.wait(lock);  // Should be a loop.
    total += jobs.front();
    jobs.pop();
  });
  {
    std::lock_guard lock(m);
    jobs.push(7);
  }
  cv.notify_one();
  worker.join();
}
