// A counter that lives in a second source file.

#include <mutex>

namespace {
std::mutex mutex;
int count = 0;
}  // namespace

int IncrementUnlocked() { return ++count; }

int Increment() {
  const std::lock_guard lock(mutex);
  return IncrementUnlocked();
}
