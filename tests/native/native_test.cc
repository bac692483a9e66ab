// Runs each scenario in tests/native/programs both natively and in the checker. It has only one
// outcome, so every execution of the model must observe just what glibc and libstdc++ give.

#include <catch2/catch_test_macros.hpp>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "tests/support/process.h"

namespace poolproof::testing {
namespace {

using Lines = std::set<std::string>;

Lines LinesPrintedBy(const std::vector<std::string>& command) {
  const Finished run = Run(command);
  INFO(command.front() << "\n" << run.errors);
  REQUIRE(run.status == 0);
  Lines lines;
  std::istringstream text(run.output);
  for (std::string line; std::getline(text, line);) lines.insert(line);
  return lines;
}

void Compare(const std::string& program) {
  const std::string source = "tests/native/programs/" + program + ".cc";
  const std::string native = TemporaryPath("native");
  const std::string model = TemporaryPath("model");
  LinesPrintedBy({"clang++-22", "-std=gnu++23", "-I.", "-o", native, source});
  LinesPrintedBy({Poolproof(), "build", "-o", model, source, "--", "-I.", "-DAS_MODEL"});

  const Lines scenarios = LinesPrintedBy({native});
  REQUIRE(!scenarios.empty());
  for (const std::string& scenario : scenarios) {
    const Lines expected = LinesPrintedBy({native, scenario});
    const Finished check = Run({model, "--json", "--jobs=1", "--scenario=" + scenario});
    const auto report = nlohmann::json::parse(check.output);
    INFO(scenario << ": " << report["summary"]);
    CHECK(!expected.empty());
    CHECK(report["verdict"] == "verified");
    CHECK(report["reached"].get<Lines>() == expected);
  }
}

TEST_CASE("locks and condition variables return what glibc's do") { Compare("locks"); }
TEST_CASE("threads, semaphores, barriers and futexes return what glibc's do") {
  Compare("threads");
}
TEST_CASE("destructors and exit handlers run in glibc's order") { Compare("endings"); }
TEST_CASE("futures, exceptions, pointers and containers act as libstdc++'s do") {
  Compare("library");
}

}  // namespace
}  // namespace poolproof::testing
