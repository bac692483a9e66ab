// expect: verified
// A loop that only reads the clock and yields ends when its deadline passes.

#include <cassert>
#include <chrono>
#include <thread>

int main() {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(20);
  while (std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
  assert(std::chrono::steady_clock::now() >= deadline);
}
