// expect: verified
// When the first call throws, the next caller runs the function again.

#include <atomic>
#include <cassert>
#include <mutex>
#include <stdexcept>
#include <thread>

std::once_flag once;
int attempts = 0;
std::atomic<int> failures{0};

void Initialise() {
  try {
    std::call_once(once, [] {
      if (++attempts == 1) throw std::runtime_error("first");
    });
  } catch (const std::runtime_error&) {
    ++failures;
  }
}

int main() {
  std::thread worker(Initialise);
  Initialise();
  worker.join();
  assert(attempts == 2);
  assert(failures == 1);
}
