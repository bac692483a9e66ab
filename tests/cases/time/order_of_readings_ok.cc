// expect: verified
// A trap for the guess that times are never compared: two readings are in order, and both are steps
// old when they are compared.

#include <cassert>
#include <chrono>
#include <thread>

using Clock = std::chrono::steady_clock;

int main() {
  Clock::time_point theirs;
  const Clock::time_point ours = Clock::now();
  std::thread other([&] { theirs = Clock::now(); });
  other.join();
  assert(ours <= theirs);
}
