// expect: verified
// The wait is in a loop.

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
    while (jobs.empty()) cv.wait(lock);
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
