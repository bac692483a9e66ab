// expect: assertion
// replays: v1:assertion:::0,0c1,0:f767d76c
// A weak compare-exchange may fail spuriously, and is tried once.

#include <atomic>
#include <cassert>

int main() {
  std::atomic<int> value{0};
  int expected = 0;
  value.compare_exchange_weak(expected, 1);
  assert(value == 1);
}
