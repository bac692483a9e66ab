// expect: misuse
// A shared lock is released by a thread that never took it.

#include <shared_mutex>
#include <thread>

int main() {
  std::shared_mutex mutex;
  const std::shared_lock lock(mutex);
  std::thread other([&] { mutex.unlock_shared(); });
  other.join();
}
