// The exceptions that the standard library throws from compiled code.

#include <cxxabi.h>

#include <functional>
#include <future>
#include <ios>
#include <new>
#include <stdexcept>
#include <system_error>
#include <typeinfo>

namespace std {

void __throw_bad_alloc() { throw bad_alloc(); }
void __throw_bad_array_new_length() { throw bad_array_new_length(); }
void __throw_bad_cast() { throw bad_cast(); }
void __throw_bad_function_call() { throw bad_function_call(); }
void __throw_domain_error(const char* what) { throw domain_error(what); }
void __throw_future_error(int code) { throw future_error(static_cast<future_errc>(code)); }
void __throw_invalid_argument(const char* what) { throw invalid_argument(what); }
void __throw_length_error(const char* what) { throw length_error(what); }
void __throw_logic_error(const char* what) { throw logic_error(what); }
void __throw_out_of_range(const char* what) { throw out_of_range(what); }
void __throw_out_of_range_fmt(const char* format, ...) { throw out_of_range(format); }
void __throw_overflow_error(const char* what) { throw overflow_error(what); }
void __throw_range_error(const char* what) { throw range_error(what); }
void __throw_runtime_error(const char* what) { throw runtime_error(what); }
void __throw_system_error(int code) { throw system_error(code, generic_category()); }

// The library's copies share a string whose count it changes out of the machine's sight.
logic_error::logic_error(const logic_error& other) noexcept
    : logic_error(other.logic_error::what()) {}

runtime_error::runtime_error(const runtime_error& other) noexcept
    : runtime_error(other.runtime_error::what()) {}

}  // namespace std

namespace __cxxabiv1 {

extern "C" void __cxa_bad_cast() { throw std::bad_cast(); }
extern "C" void __cxa_bad_typeid() { throw std::bad_typeid(); }
extern "C" void __cxa_throw_bad_array_new_length() { throw std::bad_array_new_length(); }

}  // namespace __cxxabiv1
