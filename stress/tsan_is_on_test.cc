#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <thread>

#include "checker/model.h"
#include "stress/racy_library.h"
#include "tests/support/process.h"

namespace poolproof::stress {
namespace {

using Catch::Matchers::ContainsSubstring;

// The accesses are apart in time, which also shows that AwaitOthersBlocked hides no race.
std::string RaceOn(void (*increment)(int&)) {
  return testing::FailureOf([increment] {
    int counter = 0;
    std::thread other([&] { increment(counter); });
    AwaitOthersBlocked();
    increment(counter);
    other.join();
  });
}

TEST_CASE("a race in the test fails it") {
  CHECK_THAT(RaceOn([](int& counter) { ++counter; }), ContainsSubstring("data race"));
}

TEST_CASE("a race in a dependency fails the test, and is named") {
  CHECK_THAT(RaceOn(IncrementWithoutLock),
             ContainsSubstring("data race") && ContainsSubstring("IncrementWithoutLock"));
}

TEST_CASE("a long wait for one thread hides no race with another that has ended") {
  const std::string failure = testing::FailureOf([] {
    int counter = 0;
    std::thread other([&] { IncrementWithoutLock(counter); });
    // Its loop leaves nothing in ThreadSanitizer's history.
    std::thread busy([] {
      for (const auto end = __builtin_ia32_rdtsc() + 100'000'000; __builtin_ia32_rdtsc() < end;) {
      }
    });
    AwaitOthersBlocked();
    IncrementWithoutLock(counter);
    other.join();
    busy.join();
  });
  CHECK_THAT(failure, ContainsSubstring("data race"));
}

}  // namespace
}  // namespace poolproof::stress
