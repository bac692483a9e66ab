#include "checker/search/judge.h"

#include <catch2/catch_test_macros.hpp>

namespace poolproof {
namespace {

TEST_CASE("Only an exhausted search that left nothing out and met no failure is verified") {
  Evidence evidence;
  evidence.exhausted = true;
  REQUIRE(JudgeWithoutSuspect(evidence, "").verdict == Verdict::kVerified);

  std::string why_it_stopped;
  SECTION("not exhausted") { evidence.exhausted = false; }
  SECTION("a race with no path to it") { evidence.failures.insert(Verdict::kDataRace); }
  SECTION("narrowed") { evidence.narrowed.insert("some stores were dropped"); }
  SECTION("out of time in the race analysis") { why_it_stopped = "the time limit was reached"; }
  CHECK(JudgeWithoutSuspect(evidence, why_it_stopped).verdict == Verdict::kIncomplete);
}

}  // namespace
}  // namespace poolproof
