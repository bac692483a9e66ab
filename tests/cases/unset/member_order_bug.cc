// expect: use-after-free|data-race|misuse
// Members are destroyed in reverse order, so the worker uses `m` and `jobs` after their
// destructors.

#include <deque>
#include <mutex>
#include <thread>

struct Pool {
  std::jthread worker;  // Should be the last member.
  std::mutex m;
  std::deque<int> jobs;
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
