// expect: assertion
// says: users_clock_bug.cc:13
// This folder's name does not make its code the standard library's, whose clock stands still.

#include <cassert>
#include <chrono>

using namespace std::chrono_literals;

int main() {
  const auto start = std::chrono::steady_clock::now();
  const auto elapsed = std::chrono::steady_clock::now() - start;
  assert(elapsed < 1s);
}
