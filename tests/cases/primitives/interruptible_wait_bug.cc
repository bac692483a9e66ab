// expect: deadlock
// A stop request wakes a wait only if the wait was given the token.

#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <thread>

int main() {
  std::mutex mutex;
  std::condition_variable_any changed;
  const std::jthread worker([&](const std::stop_token& token) {
    std::unique_lock lock(mutex);
    changed.wait(lock, [&] { return token.stop_requested(); });
  });
}
