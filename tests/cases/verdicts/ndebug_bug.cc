// expect: assertion
// flags: -DNDEBUG
// NDEBUG does not hide an assertion that can fail.

#include <atomic>
#include <cassert>
#include <thread>

int main() {
  std::atomic<bool> done{false};
  std::thread worker([&] { done = true; });
  assert(!done);
  worker.join();
}
