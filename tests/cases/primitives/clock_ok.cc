// expect: verified
// The steady clock never goes back, and has passed the deadline after a sleep or a timeout.

#include <cassert>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

int main() {
  const auto start = std::chrono::steady_clock::now();
  std::this_thread::sleep_for(std::chrono::milliseconds(5));
  const auto woken = std::chrono::steady_clock::now();
  assert(woken - start >= std::chrono::milliseconds(5));
  std::mutex mutex;
  std::condition_variable never;
  std::unique_lock lock(mutex);
  const auto deadline = woken + std::chrono::milliseconds(5);
  never.wait_until(lock, deadline, [] { return false; });
  assert(std::chrono::steady_clock::now() >= deadline);
}
