// errno, which is a thread-local variable like any other, and its messages.

#include <cstddef>

#include "checker/intercept/library.h"

// Null for a number that has no message.
const char* CompiledMessage(int error) noexcept POOLPROOF_COMPILED(strerrordesc_np);

extern "C" {

int snprintf(char* out, size_t size, const char* format, ...);

int* __errno_location() noexcept {
  static constinit thread_local int error = 0;
  return &error;
}

// The instrumenter puts this after each call to the mathematics library.
void poolproof_adopt_errno() noexcept {
  const int error = poolproof::kernel::TakeErrno();
  if (error == EDOM || error == ERANGE) errno = error;
}

const char* strerror_r(int error, char* out, size_t size) {
  if (const char* const message = CompiledMessage(error)) return message;
  snprintf(out, size, "Unknown error %d", error);
  return out;
}

int __xpg_strerror_r(int error, char* out, size_t size) {
  const char* const message = strerror_r(error, out, size);
  if (message == out) return EINVAL;
  return static_cast<size_t>(snprintf(out, size, "%s", message)) < size ? 0 : ERANGE;
}

const char* strerror(int error) {
  static constinit thread_local char text[32] = {};
  return strerror_r(error, text, sizeof text);
}

}  // extern "C"
