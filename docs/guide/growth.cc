// Lesson 2, with its bug: the test and the increment are each atomic, but not together.

#include <atomic>
#include <cassert>
#include <thread>

constexpr int kMax = 2;
std::atomic<int> workers = 1;

bool ReserveSlot() {
  if (workers.load() >= kMax) return false;
  workers.fetch_add(1);
  return true;
}

int main() {
  std::thread other(ReserveSlot);
  ReserveSlot();
  other.join();
  assert(workers == kMax);
}
