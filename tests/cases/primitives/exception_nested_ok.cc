// expect: verified
// A nested exception made in one thread is unwrapped in another.

#include <cassert>
#include <exception>
#include <stdexcept>
#include <thread>

int main() {
  std::exception_ptr error;
  std::thread worker([&] {
    try {
      try {
        throw 7;
      } catch (...) {
        std::throw_with_nested(std::runtime_error("outer"));
      }
    } catch (...) {
      error = std::current_exception();
    }
  });
  worker.join();
  int inner = 0;
  try {
    std::rethrow_exception(error);
  } catch (const std::runtime_error& outer) {
    try {
      std::rethrow_if_nested(outer);
    } catch (int value) {
      inner = value;
    }
  }
  assert(inner == 7);
}
