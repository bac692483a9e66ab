// expect: deadlock
// A thread leaves after a barrier's first phase without dropping out of the second.

#include <barrier>
#include <cassert>
#include <thread>

int main() {
  int phases = 0;
  std::barrier barrier(2, [&]() noexcept { ++phases; });
  std::thread worker([&] { barrier.arrive_and_wait(); });
  barrier.arrive_and_wait();
  barrier.arrive_and_wait();
  assert(phases == 2);
  worker.join();
}
