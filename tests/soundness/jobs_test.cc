#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <nlohmann/json.hpp>
#include <string>

#include "tests/support/process.h"

namespace poolproof::testing {
namespace {

nlohmann::json Check(const std::string& scenario, const std::string& jobs) {
  return nlohmann::json::parse(
      Run({"tests/soundness/needle", "--json", "--scenario", scenario, "--jobs", jobs}).output);
}

TEST_CASE("Any number of jobs gives the same verdict and the same counterexample") {
  const std::string verdict = GENERATE("verified", "assertion", "data-race", "livelock");
  const nlohmann::json alone = Check(verdict, "1");
  CHECK(alone["verdict"] == verdict);
  for (const char* jobs : {"2", "5"}) {
    INFO(verdict << " with " << jobs << " jobs");
    const nlohmann::json shared = Check(verdict, jobs);
    CHECK(shared["verdict"] == verdict);
    CHECK(shared.value("saved_schedule", "") == alone.value("saved_schedule", ""));
    if (verdict != "verified") continue;
    CHECK(shared["states"] == alone["states"]);
    CHECK(shared["reached"] == nlohmann::json::array({"the needle"}));
  }
}

}  // namespace
}  // namespace poolproof::testing
