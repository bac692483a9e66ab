// The eager executor needs its retry, and needs it to be the whole offer.

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <regex>

#include "models/harness/model_run.h"
#include "models/mutation/mutant.h"
#include "tests/support/process.h"

namespace poolproof::models {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

constexpr const char* kModel = "models/mutation/retry_model";
constexpr const char* kLostRace = "HeldTasks core=0 max=1 capacity=1 submitters=2";

Mutant MutantOf(const std::string& kind) {
  const std::vector<Mutant> mutants = ReadMutants("models/mutation/retry.txt");
  const auto mutant = std::ranges::find(mutants, kind, &Mutant::kind);
  REQUIRE(mutant != mutants.end());
  return *mutant;
}

Report CheckMutant(const Mutant& mutant, const std::string& scenario) {
  return RunModel(kModel, mutant.In(scenario), {"--jobs=1"});
}

void CheckBreaks(const std::string& kind, const std::string& scenario,
                 const std::string& property) {
  CHECK(CheckMutant({}, scenario).verified());

  const Report report = CheckMutant(MutantOf(kind), scenario);
  CHECK(report.verdict == "assertion");
  CHECK_THAT(report.message, StartsWith(property));
  // The trace leads the reader to the race for the worker slot, in the real source.
  CHECK(std::ranges::any_of(report.traced, [](const Line& line) {
    return line.file == "reference/worker_slots.h" &&
           ReadLines(line.file).at(line.number - 1).contains("compare_exchange");
  }));
}

TEST_CASE("without the retry, the loser of the race for a slot is refused though there is room") {
  CheckBreaks("retry removed", kLostRace, "no-spurious-rejection");
}

TEST_CASE("a blind retry queues a task after the only worker has expired") {
  CheckBreaks("retry made blind", "NoLostTask core=0 max=1 capacity=1 submitters=2 expiry=1",
              "no-lost-task");
}

TEST_CASE("verify prints a row for each scenario, and fails unless all are verified") {
  const auto verify = [](const std::string& scenarios, const char* option) {
    const std::string suite = testing::TemporaryPath("suite.txt");
    testing::WriteFile(suite, scenarios);
    return testing::Run({"models/verify", kModel, suite, "--jobs=1", option});
  };
  const std::string sound = Mutant{}.In(kLostRace) + "\n";

  const testing::Finished passed = verify(sound, "--time-limit=300");
  CHECK(passed.status == 0);
  CHECK(std::regex_search(passed.output, std::regex(R"(\nverified +\d+ +\d+\.\d\d )")));
  CHECK_THAT(passed.output, ContainsSubstring("core=0 max=1 capacity=1 submitters=2") &&
                                ContainsSubstring("no-spurious-rejection eager-growth"));

  const testing::Finished failed =
      verify(sound + MutantOf("retry removed").In(kLostRace), "--time-limit=300");
  CHECK(failed.status == 1);
  CHECK_THAT(failed.output, ContainsSubstring("1 of 2 scenarios verified") &&
                                ContainsSubstring("worker_slots.h:"));

  const testing::Finished cut_short =
      verify("0:NoLostTask max=3 submitters=9", "--time-limit=0.001");
  CHECK(cut_short.status == 1);
  CHECK_THAT(cut_short.output, ContainsSubstring("incomplete"));
}

}  // namespace
}  // namespace poolproof::models
