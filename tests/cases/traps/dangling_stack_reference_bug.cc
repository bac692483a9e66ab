// expect: use-after-free|data-race
// A thread writes to a local of a function that may already have returned.

#include <thread>

[[gnu::noinline]] std::thread Start() {
  int local = 0;
  return std::thread([&local] { local = 1; });
}

int main() { Start().join(); }
