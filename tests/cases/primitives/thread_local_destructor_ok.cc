// expect: verified
// Each thread has its own thread_local, whose destructor adds to an atomic total.

#include <atomic>
#include <cassert>
#include <thread>

std::atomic<int> total{0};

struct Tally {
  ~Tally() { total += count; }

  int count = 10;
};

thread_local Tally tally;

void Count() {
  ++tally.count;
  assert(tally.count == 11);
}

int main() {
  std::thread first(Count);
  std::thread second(Count);
  first.join();
  second.join();
  assert(total == 22);
}
