// expect: assertion
// States differ only in an exception object that is being handled.

#include <atomic>
#include <cassert>
#include <thread>

std::atomic<int> phase{0};

int main() {
  std::thread worker([] {
    phase = 1;
    phase = 2;
  });
  try {
    throw phase.load();
  } catch (...) {
    worker.join();
    ++phase;
    try {
      throw;
    } catch (int seen) {
      assert(seen != 1);
    }
  }
}
