// expect: misuse
// A thread waits on a condition variable without holding the mutex.

#include <chrono>
#include <condition_variable>
#include <mutex>

int main() {
  std::mutex mutex;
  std::condition_variable changed;
  std::unique_lock lock(mutex, std::defer_lock);
  changed.wait_for(lock, std::chrono::seconds(1));
}
