// expect: assertion
// Main assumes that a detached thread has run.

#include <atomic>
#include <cassert>
#include <thread>

std::atomic<bool> done{false};

int main() {
  std::thread([] { done = true; }).detach();
  assert(done);
}
