// expect: deadlock|misuse
// A thread locks a plain mutex that it already holds.

#include <mutex>

int main() {
  std::mutex mutex;
  const std::lock_guard lock(mutex);
  const std::lock_guard again(mutex);
}
