// expect: use-after-free|data-race
// A waiter frees the condition variable as soon as it sees the flag. The notify is outside the
// lock.

#include <condition_variable>
#include <mutex>
#include <thread>

std::mutex mutex;
bool done = false;

int main() {
  auto* changed = new std::condition_variable;
  std::thread worker([changed] {
    {
      const std::lock_guard lock(mutex);
      done = true;
    }
    changed->notify_one();
  });
  {
    std::unique_lock lock(mutex);
    changed->wait(lock, [] { return done; });
  }
  delete changed;
  worker.join();
}
