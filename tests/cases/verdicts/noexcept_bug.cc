// expect: terminate
// In one schedule an exception meets a noexcept boundary, below a handler that would match.

#include <atomic>
#include <cassert>
#include <stdexcept>
#include <thread>

std::atomic<bool> closed{false};

void Submit() {
  if (closed) throw std::runtime_error("closed");
}

void Forward() noexcept { Submit(); }

int main() {
  std::thread closer([] { closed = true; });
  try {
    Forward();
  } catch (...) {
    assert(false);
  }
  closer.join();
}
