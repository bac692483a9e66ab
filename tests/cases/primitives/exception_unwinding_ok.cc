// expect: verified
// Threads switch during unwinding, and each counts only its own uncaught exception.

#include <cassert>
#include <exception>
#include <mutex>
#include <stdexcept>
#include <thread>

std::mutex mutex;
int handled = 0;

struct Guard {
  ~Guard() {
    const std::lock_guard lock(mutex);
    assert(std::uncaught_exceptions() == 1);
  }
};

void Work() {
  try {
    const Guard guard;
    throw std::runtime_error("failed");
  } catch (const std::exception&) {
    const std::lock_guard lock(mutex);
    assert(std::uncaught_exceptions() == 0);
    ++handled;
  }
}

int main() {
  std::thread worker(Work);
  Work();
  worker.join();
  assert(handled == 2);
}
