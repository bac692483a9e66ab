// expect: verified
// The worker is the last member, so it is joined first.

#include <deque>
#include <mutex>
#include <thread>

struct Pool {
  std::mutex m;
  std::deque<int> jobs;
  std::jthread worker;
  Pool() {
    worker = std::jthread([this](std::stop_token stop) {
      while (!stop.stop_requested()) {
        {
          std::lock_guard l(m);
          if (!jobs.empty()) jobs.pop_front();
        }
        std::this_thread::yield();
      }
    });
  }
  void Submit(int job) {
    std::lock_guard l(m);
    jobs.push_back(job);
  }
  void Drain() {
    for (;;) {
      std::lock_guard l(m);
      if (jobs.empty()) return;
    }
  }
};

int main() {
  Pool pool;
  pool.Submit(1);
  pool.Drain();
}
