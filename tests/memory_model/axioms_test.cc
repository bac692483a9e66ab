// The checker must reach exactly the outcomes that the axioms allow.
//
// POOLPROOF_PROGRAMS and POOLPROOF_FIRST_SEED choose the programs.

#include "tests/memory_model/axioms.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/memory_model/litmus.h"
#include "tests/support/process.h"

namespace poolproof::testing {
namespace {

constexpr uint64_t kProgramsPerModel = 250;

uint64_t Setting(const char* name, uint64_t otherwise) {
  const char* const value = std::getenv(name);
  return value != nullptr ? std::stoull(value) : otherwise;
}

// Returns the command that searches each of the programs, which are compiled as one.
std::vector<std::string> Build(uint64_t first, uint64_t end) {
  const std::string executable = TemporaryPath("model");
  std::vector<std::string> command = {executable, "--json", "--jobs=1"};
  std::string source = LitmusPrelude();
  std::string cases;
  for (uint64_t seed = first; seed < end; ++seed) {
    source += SourceOf(GenerateLitmus(seed), fmt::format("Test{}", seed));
    cases += fmt::format("    case {0}: Test{0}(); break;\n", seed);
    command.push_back(fmt::format("--scenario={}", seed));
  }
  const std::string file = TemporaryPath("litmus.cc");
  WriteFile(file, fmt::format("#include <stdlib.h>\n{}int main(int, char** argv) {{\n"
                              "  switch (atoi(argv[1])) {{\n{}  }}\n}}\n",
                              source, cases));
  const Finished build = Run({Poolproof(), "build", "-o", executable, file});
  INFO(build.errors);
  REQUIRE(build.status == 0);
  return command;
}

std::string Difference(const std::set<Outcome>& first, const std::set<Outcome>& second) {
  std::vector<Outcome> difference;
  std::ranges::set_difference(first, second, std::back_inserter(difference));
  return fmt::format("{}", fmt::join(difference, " "));
}

TEST_CASE("The checker reaches the outcomes that the C++20 axioms allow, and no others") {
  const uint64_t first = Setting("POOLPROOF_FIRST_SEED", 0);
  const uint64_t end = first + Setting("POOLPROOF_PROGRAMS", 2000);
  int need_load_buffering = 0;
  int need_unscheduled_seq_cst = 0;
  for (uint64_t start = first; start < end; start += kProgramsPerModel) {
    const uint64_t stop = std::min(start + kProgramsPerModel, end);
    std::istringstream lines(Run(Build(start, stop)).output);
    for (uint64_t seed = start; seed < stop; ++seed) {
      const Litmus litmus = GenerateLitmus(seed);
      INFO("seed " << seed << "\n" << SourceOf(litmus, "Test"));
      std::string line;
      REQUIRE(std::getline(lines, line));
      const nlohmann::json result = nlohmann::json::parse(line);
      const Allowed allowed = Enumerate(litmus);
      const std::string missed = Difference(allowed.outcomes, result["reached"]);
      const std::string forbidden = Difference(result["reached"], allowed.outcomes);
      CHECK(result["verdict"] == "verified");
      CHECK(missed == "");     // NOLINT(*-container-size-empty): a failure shows them.
      CHECK(forbidden == "");  // NOLINT(*-container-size-empty)
      need_load_buffering += allowed.outcomes != allowed.without_load_buffering ? 1 : 0;
      need_unscheduled_seq_cst +=
          allowed.without_load_buffering != allowed.with_scheduled_seq_cst ? 1 : 0;
    }
  }
  // Agreement would mean little if no program had the outcomes that are hardest to reach.
  CHECK(need_load_buffering > 0);
  CHECK(need_unscheduled_seq_cst > 0);
}

}  // namespace
}  // namespace poolproof::testing
