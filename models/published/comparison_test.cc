#include "models/published/comparison.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/process.h"

namespace poolproof::published {
namespace {

using Catch::Matchers::ContainsSubstring;

struct Failure {
  std::string row;
  std::vector<std::string> columns;
  std::string verdict;
  std::string message;  // Part of it.
};

// Every other cell must be verified, and the manual must show the same matrix.
void CheckFailsExactly(const Matrix& matrix, const std::vector<Failure>& failures) {
  std::map<std::pair<std::string, std::string>, Finding> expected;
  for (const Failure& failure : failures) {
    for (const std::string& column : failure.columns) {
      expected[{failure.row, column}] = {failure.verdict, failure.message};
    }
  }
  for (const Row& row : matrix.rows) {
    for (const auto& [column, finding] : row.findings) {
      INFO(row.name << ", " << column << ": " << finding.message);
      const auto failure = expected.extract({row.name, column});
      CHECK(finding.verdict == (failure ? failure.mapped().verdict : "verified"));
      if (failure) CHECK_THAT(finding.message, ContainsSubstring(failure.mapped().message));
    }
  }
  CHECK(expected.empty());
  CHECK_THAT(testing::ReadFile("docs/published-designs.md"), ContainsSubstring(AsMarkdown(matrix)));
}

constexpr const char* kNeverRun = "clean-shutdown: a task was accepted, but the pool ended";

TEST_CASE("The executors have their known defects and no others") {
  const std::vector<std::string> retrying = {"3.0.5", "3.0.6", "Tomcat"};
  const std::vector<std::string> eager = {"No retry", "3.0.5", "3.0.6", "Tomcat"};
  const std::vector<std::string> all = {"JDK", "No retry", "3.0.5", "3.0.6", "Tomcat"};
  CheckFailsExactly(
      CompareExecutors(),
      {{"0 last slot", {"JDK", "No retry"}, "assertion", "no-spurious-rejection:"},
       {"1 one idle worker", {"JDK", "No retry", "3.0.6"}, "assertion", "eager-growth:"},
       {"2 expiry", retrying, "assertion", "no-lost-task: every thread is blocked"},
       {"3 termination", retrying, "assertion", kNeverRun},
       {"4 task in transit", all, "assertion", "no-spurious-rejection:"},
       {"5 expiring worker", all, "assertion", "eager-growth:"},
       {"  none expiring", {"JDK"}, "assertion", "eager-growth:"},
       {"6 discarding", eager, "assertion", "no-spurious-rejection:"},
       {"  throwing", {"No retry"}, "assertion", "no-spurious-rejection:"},
       {"7 one at a time", {"3.0.5"}, "assertion", "no-needless-growth:"},
       {"8 cancelled start", {"JDK"}, "deadlock", ""}});
}

TEST_CASE("Each defect of the hand-made pool fails alone, and what only looks wrong holds") {
  const std::vector<std::string> original = {"Original"};
  CheckFailsExactly(
      CompareHandMadePools(),
      {{"equal workers", original, "deadlock", ""},
       {"sleeping worker", original, "deadlock", ""},
       {"task just taken", original, "assertion", kNeverRun},
       {"queued task", original, "assertion", kNeverRun},
       {"blocked producer", original, "assertion", "clean-shutdown: a submitter stays blocked"},
       {"late execute", original, "assertion", "clean-shutdown: a task was accepted after"},
       {"late addWorkers", original, "assertion", "clean-shutdown: a worker was added after"},
       {"throwing task", original, "assertion", "no-lost-task: every thread is blocked"},
       {"caller runs", original, "assertion", "no-lost-wakeup: an idle worker"},
       {"blocking policy", original, "assertion", "no-lost-wakeup: a submitter stays blocked"},
       {"negative count", original, "assertion", "within-bounds:"},
       {"huge count", original, "assertion", "within-bounds:"},
       {"short timeout", original, "assertion", "no-spurious-rejection:"},
       {"failed start", original, "assertion", "survives-faults:"}});
}

}  // namespace
}  // namespace poolproof::published
