// expect: verified
// A condition variable may be destroyed once its waiters are notified. This one's are.

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

std::mutex mutex;
std::atomic<bool> waiting{false};

int main() {
  std::optional<std::condition_variable> changed(std::in_place);
  std::condition_variable& condition = *changed;
  std::thread waiter([&] {
    std::unique_lock lock(mutex);
    waiting = true;
    condition.wait(lock);
  });
  while (!waiting) std::this_thread::yield();
  {
    const std::lock_guard lock(mutex);
    condition.notify_all();
    changed.reset();
  }
  waiter.join();
}
