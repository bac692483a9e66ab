// expect: data-race
// Each thread has its own thread_local, whose destructor adds to a plain total.

#include <cassert>
#include <thread>

int total{0};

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
