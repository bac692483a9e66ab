// expect: unset-value
// says: (limit)
// Two schedules meet in states that differ only in whether a zero was set in a register.

#include <atomic>
#include <thread>

int main() {
  std::atomic<bool> started = false;
  std::atomic<int> turns = 0;
  std::thread worker([&] { started = true; });
  int limit;
  if (!started) limit = 0;
  worker.join();
  worker = std::thread([&] { ++turns; });
  ++turns;
  worker.join();
  if (limit > 0) ++turns;
}
