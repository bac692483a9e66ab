// expect: assertion with -DFORBIDDEN=0
// expect: assertion with -DFORBIDDEN=1
// expect: assertion with -DFORBIDDEN=2
// expect: verified with -DFORBIDDEN=3
// States differ only in a local that most schedules never read again.

#include <atomic>
#include <cassert>
#include <thread>

#ifndef FORBIDDEN
#define FORBIDDEN 1
#endif

std::atomic<int> phase{0};
std::atomic<int> late{0};

int main() {
  std::thread worker([] {
    phase = 1;
    phase = 2;
  });
  const volatile int early = phase;
  worker.join();
  std::thread second([] {
    late = 1;
    late = 0;
  });
  if (late == 1) assert(early != FORBIDDEN);
  second.join();
}
