// expect: data-race
// Two threads rethrow one exception_ptr, and modify the shared exception object.

#include <exception>
#include <thread>

struct Error {
  int code;
};

void Handle(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (Error& caught) {
    ++caught.code;
  }
}

int main() {
  const std::exception_ptr error = std::make_exception_ptr(Error{4});
  std::thread worker(Handle, error);
  Handle(error);
  worker.join();
}
