// The standard library's categories of error code.

#include <cstring>
#include <future>
#include <ios>
#include <string>
#include <system_error>

#include "checker/intercept/library.h"

namespace std {
namespace {

class GenericCategory : public error_category {
 public:
  const char* name() const noexcept override { return "generic"; }
  string message(int code) const override {
    char unknown[32];
    return strerror_r(code, unknown, sizeof unknown);
  }
};

class SystemCategory : public GenericCategory {
 public:
  const char* name() const noexcept override { return "system"; }
  error_condition default_error_condition(int code) const noexcept override {
    return {code, poolproof::kernel::IsGenericError(code) ? generic_category() : *this};
  }
};

class FutureCategory : public error_category {
 public:
  const char* name() const noexcept override { return "future"; }
  string message(int code) const override {
    static constexpr const char* kMessages[] = {"Unknown error", "Future already retrieved",
                                                "Promise already satisfied", "No associated state",
                                                "Broken promise"};
    return kMessages[static_cast<size_t>(code) < size(kMessages) ? code : 0];
  }
};

class StreamCategory : public error_category {
 public:
  const char* name() const noexcept override { return "iostream"; }
  string message(int code) const override {
    return static_cast<io_errc>(code) == io_errc::stream ? "iostream error" : "Unknown error";
  }
};

template <typename Category>
[[clang::no_destroy]] constinit const Category kCategory;

}  // namespace

inline namespace _V2 {

error_category::~error_category() = default;

// Only code that was compiled for the old std::string calls this.
__cow_string error_category::_M_message(int /*code*/) const {
  poolproof::kernel::Stop(poolproof::Verdict::kUnsupported, "the old ABI of std::string");
}

error_condition error_category::default_error_condition(int code) const noexcept {
  return {code, *this};
}

bool error_category::equivalent(int code, const error_condition& condition) const noexcept {
  return default_error_condition(code) == condition;
}

bool error_category::equivalent(const error_code& code, int condition) const noexcept {
  return code.category() == *this && code.value() == condition;
}

const error_category& generic_category() noexcept { return kCategory<GenericCategory>; }
const error_category& system_category() noexcept { return kCategory<SystemCategory>; }

}  // namespace _V2

const error_category& future_category() noexcept { return kCategory<FutureCategory>; }
const error_category& iostream_category() noexcept { return kCategory<StreamCategory>; }

error_condition error_code::default_error_condition() const noexcept {
  return category().default_error_condition(value());
}

}  // namespace std
