// expect: assertion
// States differ only in a thread_local.

#include <atomic>
#include <cassert>
#include <thread>

std::atomic<int> phase{0};
thread_local volatile int seen = 0;

int main() {
  std::thread worker([] {
    phase = 1;
    phase = 2;
  });
  seen = phase;
  worker.join();
  ++phase;
  assert(seen != 1);
}
