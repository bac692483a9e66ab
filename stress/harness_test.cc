#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstdlib>
#include <future>
#include <set>
#include <vector>

#include "checker/model.h"
#include "stress/native_model.h"
#include "stress/stress.h"
#include "tests/support/process.h"

namespace poolproof::stress {
namespace {

using Catch::Matchers::ContainsSubstring;

std::string FailureWith(const char* variable, const char* value, void (*round)()) {
  return testing::FailureOf([=] {
    setenv(variable, value, 1);
    Repeat(3, round);
  });
}

[[gnu::noinline]] void WaitForEver() {
  std::promise<void> never;
  never.get_future().wait();
}

TEST_CASE("a seed repeats its choices, which cover the range") {
  const auto draw = [](std::uint32_t seed) {
    Seed(seed);
    std::vector<int> choices(100);
    for (int& choice : choices) choice = Choose(3);
    return choices;
  };
  const std::vector<int> choices = draw(1);
  CHECK(choices == draw(1));
  CHECK(choices != draw(2));
  CHECK(std::set(choices.begin(), choices.end()) == std::set{0, 1, 2});
}

TEST_CASE("a failure names its round") {
  const auto round = [] {
    Describe("max=3");
    Fail("fifo: broken");
  };
  CHECK_THAT(FailureWith("POOLPROOF_SEED", "7", round),
             ContainsSubstring("fifo: broken") && ContainsSubstring("POOLPROOF_SEED=7 max=3"));
}

TEST_CASE("the watchdog says where a round is stuck") {
  CHECK_THAT(FailureWith("POOLPROOF_WATCHDOG_SECONDS", "1", WaitForEver),
             ContainsSubstring("a round is stuck") && ContainsSubstring("WaitForEver"));
}

TEST_CASE("a soak goes on after the usual rounds") {
  const auto round = [] {
    static int rounds = 0;
    Check(++rounds <= 3, "a fourth round");
  };
  CHECK(FailureWith("POOLPROOF_SOAK_SECONDS", "0", round) == "passed");
  CHECK_THAT(FailureWith("POOLPROOF_SOAK_SECONDS", "600", round), ContainsSubstring("a fourth"));
}

TEST_CASE("a point that no round reaches fails the run") {
  CHECK_THAT(FailureWith("POOLPROOF_SEED", "1", [] { MustReach("nowhere"); }),
             ContainsSubstring("no round reached: nowhere"));
}

TEST_CASE("a bad setting is named") {
  CHECK_THAT(FailureWith("POOLPROOF_SEED", "-1", [] {}), ContainsSubstring("POOLPROOF_SEED must"));
}

}  // namespace
}  // namespace poolproof::stress
