// expect: assertion
// States differ only in a floating-point value that the compiler may keep in a register.

#include <atomic>
#include <cassert>
#include <thread>

std::atomic<int> phase{0};
std::atomic<int> step{0};

int main() {
  std::thread worker([] {
    phase = 1;
    phase = 2;
  });
  const double scaled = phase * 1.5;
  worker.join();
  ++step;
  ++step;
  assert(scaled + step != 3.5);
}
