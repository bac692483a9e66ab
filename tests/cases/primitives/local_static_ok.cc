// expect: verified
// A function-local static is initialised once and safely; both threads then read it.

#include <atomic>
#include <cassert>
#include <thread>

std::atomic<int> constructions{0};

int& Instance() {
  static int instance = ++constructions;
  return instance;
}

int main() {
  std::thread worker([] { assert(Instance() == 1); });
  assert(Instance() == 1);
  worker.join();
  assert(constructions == 1);
}
