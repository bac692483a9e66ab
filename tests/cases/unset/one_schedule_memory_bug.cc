// expect: unset-value
// expect: unset-value with -DSETS_IF=true
// Two schedules meet in states that differ only in whether a zero was set in memory.

#include <atomic>
#include <memory>
#include <thread>

#ifndef SETS_IF
#define SETS_IF false
#endif

int main() {
  std::atomic<bool> started = false;
  std::atomic<int> turns = 0;
  const auto limit = std::make_unique_for_overwrite<int>();
  std::thread worker([&] { started = true; });
  if (started == SETS_IF) *limit = 0;
  worker.join();
  worker = std::thread([&] { ++turns; });
  ++turns;
  worker.join();
  if (*limit > 0) ++turns;
}
