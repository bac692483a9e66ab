// expect: assertion
// A trap for the guess that times are never compared: two readings lie in either order, and both
// are steps old when they are compared.

#include <cassert>
#include <chrono>
#include <thread>

using Clock = std::chrono::steady_clock;

int main() {
  Clock::time_point theirs;
  std::thread other([&] { theirs = Clock::now(); });
  const Clock::time_point ours = Clock::now();
  other.join();
  assert(ours <= theirs);
}
