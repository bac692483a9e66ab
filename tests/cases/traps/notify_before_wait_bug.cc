// expect: deadlock
// A notification with no waiter is lost, and no spurious wake-up may rescue the wait.

#include <condition_variable>
#include <mutex>
#include <thread>

int main() {
  std::mutex mutex;
  std::condition_variable changed;
  std::thread notifier([&] { changed.notify_one(); });
  {
    std::unique_lock lock(mutex);
    changed.wait(lock);
  }
  notifier.join();
}
