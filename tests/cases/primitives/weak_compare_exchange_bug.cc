// expect: assertion
// A weak compare-exchange may fail spuriously, and is tried once.

#include <atomic>
#include <cassert>

int main() {
  std::atomic<int> value{0};
  int expected = 0;
  value.compare_exchange_weak(expected, 1);
  assert(value == 1);
}
