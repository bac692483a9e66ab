// expect: verified
// A static whose initialiser throws is initialised by the next caller.

#include <atomic>
#include <cassert>
#include <stdexcept>
#include <thread>

int attempts = 0;
std::atomic<int> failures{0};

int Make() {
  if (++attempts == 1) throw std::runtime_error("first");
  return attempts;
}

void Use() {
  try {
    static const int value = Make();
    assert(value == 2);
  } catch (const std::runtime_error&) {
    ++failures;
  }
}

int main() {
  std::thread worker(Use);
  Use();
  worker.join();
  assert(failures == 1);
}
