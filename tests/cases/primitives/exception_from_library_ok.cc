// expect: verified
// An exception thrown inside the standard library reaches a handler in the program.

#include <cassert>
#include <stdexcept>
#include <thread>
#include <vector>

int main() {
  bool caught = false;
  std::thread worker([&] {
    const std::vector<int> empty;
    try {
      static_cast<void>(empty.at(1));
    } catch (const std::logic_error&) {
      caught = true;
    }
  });
  worker.join();
  assert(caught);
}
