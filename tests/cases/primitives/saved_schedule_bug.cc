// expect: assertion
// replays: v1:assertion:::0x3,0c0,0x2,1x10,1c0,0c0,0:c4e46241
// A schedule outlives the library that it was saved with, whose barrier and whose addition to an
// atomic real number were made of other operations.
#include <atomic>
#include <barrier>
#include <cassert>
#include <thread>

int main() {
  std::atomic<double> total;
  std::barrier together(2);
  const std::jthread other([&] {
    together.arrive_and_wait();
    total += 1;
  });
  total.fetch_sub(2);
  together.arrive_and_wait();
  assert(total == -2);
}
