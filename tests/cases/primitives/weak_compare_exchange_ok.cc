// expect: verified
// A weak compare-exchange may fail spuriously, and is tried in a loop.

#include <atomic>
#include <cassert>

int main() {
  std::atomic<int> value{0};
  int expected = 0;
  while (!value.compare_exchange_weak(expected, 1)) assert(expected == 0);
  assert(value == 1);
}
