// The standard library's exceptions, and the functions through which it throws them.

#include <alloca.h>
#include <cxxabi.h>

#include <cstdarg>
#include <cstdio>
#include <functional>
#include <future>
#include <ios>
#include <memory>
#include <new>
#include <regex>
#include <stdexcept>
#include <system_error>
#include <typeinfo>

#include "checker/intercept/library.h"

using namespace poolproof::intercept;

namespace {

// Copies of an exception share its message, which follows the count of them.
int* CountOf(const char* message) { return reinterpret_cast<int*>(const_cast<char*>(message)) - 1; }

}  // namespace

namespace std {

// In format 1 a replaced operator new, which may have operations of its own, was not called.
[[gnu::noinline]] __cow_string::__cow_string(const char* text, size_t length) {
  const size_t size = sizeof(int) + length + 1;
  auto* const count =
      static_cast<int*>(ReplaysFormatOne() ? Allocate(size, 1) : operator new(size));
  *count = 1;
  auto* const message = reinterpret_cast<char*>(count + 1);
  __builtin_memcpy(message, text, length);
  message[length] = '\0';
  _M_p = message;
}

[[gnu::noinline]] __cow_string::~__cow_string() {
  int* const count = CountOf(_M_p);
  if (DropLastReference(count)) ReplaysFormatOne() ? Free(count) : operator delete(count);
}

__cow_string::__cow_string(const string& text) : __cow_string(text.data(), text.size()) {}

__cow_string::__cow_string(const __cow_string& other) noexcept : _M_p(other._M_p) {
  AddReference(CountOf(_M_p));
}

__cow_string& __cow_string::operator=(const __cow_string& other) noexcept {
  __cow_string copy(other);
  swap(_M_p, copy._M_p);
  return *this;
}

// NOLINTBEGIN(bugprone-macro-parentheses,performance-move-constructor-init)
#define POOLPROOF_PLAIN_ERROR(Error, message) \
  Error::~Error() noexcept = default;         \
  const char* Error::what() const noexcept { return message; }

#define POOLPROOF_BASE_ERROR(Error)                                   \
  POOLPROOF_PLAIN_ERROR(Error, _M_msg._M_p)                           \
  Error::Error(const string& what) : _M_msg(what) {}                  \
  Error::Error(const char* what) : _M_msg(what, TouchString(what)) {} \
  Error::Error(const Error&) noexcept = default;                      \
  Error::Error(Error&& other) noexcept : Error(other) {}              \
  Error& Error::operator=(const Error&) noexcept = default;           \
  Error& Error::operator=(Error&& other) noexcept { return *this = other; }

#define POOLPROOF_DERIVED_ERROR(Error, Base)       \
  Error::Error(const string& what) : Base(what) {} \
  Error::Error(const char* what) : Base(what) {}   \
  Error::~Error() noexcept = default;              \
  void __throw_##Error(const char* what) { throw Error(what); }

POOLPROOF_PLAIN_ERROR(exception, "std::exception")
POOLPROOF_PLAIN_ERROR(bad_alloc, "std::bad_alloc")
POOLPROOF_PLAIN_ERROR(bad_array_new_length, "std::bad_array_new_length")
POOLPROOF_PLAIN_ERROR(bad_cast, "std::bad_cast")
POOLPROOF_PLAIN_ERROR(bad_exception, "std::bad_exception")
POOLPROOF_PLAIN_ERROR(bad_function_call, "bad_function_call")
POOLPROOF_PLAIN_ERROR(bad_typeid, "std::bad_typeid")
POOLPROOF_PLAIN_ERROR(bad_weak_ptr, "bad_weak_ptr")
POOLPROOF_PLAIN_ERROR(future_error, logic_error::what())
POOLPROOF_BASE_ERROR(logic_error)
POOLPROOF_BASE_ERROR(runtime_error)
POOLPROOF_DERIVED_ERROR(domain_error, logic_error)
POOLPROOF_DERIVED_ERROR(invalid_argument, logic_error)
POOLPROOF_DERIVED_ERROR(length_error, logic_error)
POOLPROOF_DERIVED_ERROR(out_of_range, logic_error)
POOLPROOF_DERIVED_ERROR(overflow_error, runtime_error)
POOLPROOF_DERIVED_ERROR(range_error, runtime_error)
POOLPROOF_DERIVED_ERROR(underflow_error, runtime_error)
// NOLINTEND(bugprone-macro-parentheses,performance-move-constructor-init)

system_error::~system_error() noexcept = default;

regex_error::regex_error(error_type code) : regex_error(code, "invalid regular expression") {}
regex_error::~regex_error() noexcept = default;

ios_base::failure::failure(const string& what) : system_error(io_errc::stream, what) {}
ios_base::failure::failure(const string& what, const error_code& code) : system_error(code, what) {}

// Every program that has a stream is linked with this, and joining strings takes far more code.
ios_base::failure::failure(const char* what, const error_code& code) : system_error(code) {
  const char* const reason = runtime_error::what();
  auto* const text = static_cast<char*>(alloca(TouchString(what) + TouchString(reason) + 3));
  sprintf(text, "%s: %s", what, reason);
  runtime_error::operator=(runtime_error(text));
}

ios_base::failure::~failure() noexcept = default;
const char* ios_base::failure::what() const noexcept { return runtime_error::what(); }

void __throw_bad_alloc() { throw bad_alloc(); }
void __throw_bad_array_new_length() { throw bad_array_new_length(); }
void __throw_bad_cast() { throw bad_cast(); }
void __throw_bad_exception() { throw bad_exception(); }
void __throw_bad_function_call() { throw bad_function_call(); }
void __throw_bad_typeid() { throw bad_typeid(); }
void __throw_future_error(int code) { throw future_error(static_cast<future_errc>(code)); }
void __throw_ios_failure(const char* what) { throw ios_base::failure(what); }
void __throw_logic_error(const char* what) { throw logic_error(what); }
void __throw_regex_error(regex_constants::error_type code) { throw regex_error(code); }
void __throw_runtime_error(const char* what) { throw runtime_error(what); }
void __throw_system_error(int code) { throw system_error(code, generic_category()); }

void __throw_out_of_range_fmt(const char* format, ...) {
  char what[256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(what, sizeof what, format, arguments);
  va_end(arguments);
  throw out_of_range(what);
}

}  // namespace std

namespace __cxxabiv1 {

extern "C" void __cxa_bad_cast() { throw std::bad_cast(); }
extern "C" void __cxa_bad_typeid() { throw std::bad_typeid(); }
extern "C" void __cxa_throw_bad_array_new_length() { throw std::bad_array_new_length(); }

}  // namespace __cxxabiv1
