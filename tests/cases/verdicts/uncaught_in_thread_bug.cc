// expect: terminate
// An exception leaves a thread's function; the handler around the join cannot catch it.

#include <cassert>
#include <stdexcept>
#include <thread>

int main() {
  try {
    std::thread worker([] { throw std::runtime_error("failed"); });
    worker.join();
  } catch (...) {
    assert(false);
  }
}
