// expect: verified
// Two threads rethrow one exception_ptr, and read the shared exception object.

#include <cassert>
#include <exception>
#include <thread>

struct Error {
  int code;
};

void Handle(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const Error& caught) {
    assert(caught.code == 4);
  }
}

int main() {
  const std::exception_ptr error = std::make_exception_ptr(Error{4});
  std::thread worker(Handle, error);
  Handle(error);
  worker.join();
}
