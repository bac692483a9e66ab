// expect: verified
// Main waits for a detached thread's signal.

#include <atomic>
#include <cassert>
#include <thread>

std::atomic<bool> done{false};

int main() {
  std::thread([] { done = true; }).detach();
  while (!done) std::this_thread::yield();
  assert(done);
}
