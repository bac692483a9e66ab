// expect: verified
// Two threads arrive at a latch that expects two.

#include <cassert>
#include <latch>
#include <thread>

int main() {
  std::latch arrived(2);
  int data = 0;
  std::thread worker([&] {
    data = 1;
    arrived.count_down();
  });
  arrived.arrive_and_wait();
  assert(data == 1);
  worker.join();
}
