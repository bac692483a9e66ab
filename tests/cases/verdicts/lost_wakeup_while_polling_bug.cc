// expect: livelock
// Main polls for a worker's answer. The worker's flag is set without the lock, so it can sleep for
// ever.

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

std::mutex mutex;
std::condition_variable changed;
std::atomic<bool> requested{false};
std::atomic<bool> answered{false};

int main() {
  std::thread worker([] {
    std::unique_lock lock(mutex);
    changed.wait(lock, [] { return requested.load(); });
    answered = true;
  });
  requested = true;
  changed.notify_one();
  while (!answered) std::this_thread::yield();
  worker.join();
}
