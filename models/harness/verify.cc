// verify MODEL SUITE [OPTION...]: checks each scenario of a suite, and prints a row for each.

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <stdexcept>

#include "models/harness/model_run.h"
#include "models/harness/source.h"
#include "tests/support/process.h"

namespace poolproof::models {
namespace {

// A bound on the search is a footnote to the verdict.
void PrintRow(const Report& report, Strings& footnotes) {
  std::string verdict = report.verdict;
  for (const std::string& bound : report.bounds) {
    if (!std::ranges::contains(footnotes, bound)) footnotes.push_back(bound);
    verdict += fmt::format("[{}]", std::ranges::find(footnotes, bound) - footnotes.begin() + 1);
  }
  fmt::print("{:<11} {:>8} {:>7.2f}  {:<33} {}\n", verdict, report.states, report.seconds,
             report.scenario.substr(0, report.scenario.find(' ')), report.properties);
  if (!report.sizes.empty()) fmt::print("{:32}{}\n", "", report.sizes);
  std::fflush(stdout);
}

// The checker's own account of a failure is made for reading, unlike its JSON.
void PrintFailure(const std::string& model, Strings command, const Report& report) {
  fmt::print("\n");
  if (report.verdict == "incomplete")
    return fmt::print("{}: {}\n", report.scenario, report.message);
  command.insert(command.begin(), {model, "--scenario=" + report.scenario});
  fmt::print("{}", testing::Run(command).output);
}

bool Verify(const std::string& model, const Strings& scenarios, const Strings& options) {
  std::vector<Report> failures;
  Strings footnotes;
  std::int64_t states = 0;
  double seconds = 0;
  fmt::print("{:<11} {:>8} {:>7}  {:<33} {}\n", "verdict", "states", "seconds",
             "scenario, and its sizes", "properties");
  for (const std::string& scenario : scenarios) {
    const Report report = RunModel(model, scenario, options);
    PrintRow(report, footnotes);
    states += report.states;
    seconds += report.seconds;
    if (!report.verified()) failures.push_back(report);
  }
  for (std::size_t index = 0; index < footnotes.size(); ++index) {
    fmt::print("[{}] {}\n", index + 1, footnotes[index]);
  }
  // One fault tends to fail many scenarios, and the smallest come first.
  if (!failures.empty()) PrintFailure(model, options, failures.front());
  fmt::print("\n{} of {} scenarios verified: {} states in {:.1f} s\n",
             scenarios.size() - failures.size(), scenarios.size(), states, seconds);
  for (const Report& failure : failures) {
    fmt::print("  {}: {}: {}\n", failure.scenario, failure.verdict, failure.message);
  }
  return failures.empty() && !scenarios.empty();
}

}  // namespace
}  // namespace poolproof::models

int main(int argc, char** argv) try {
  if (argc < 3) throw std::invalid_argument("usage: verify MODEL SUITE [OPTION...]");
  using namespace poolproof::models;
  return Verify(argv[1], ReadLines(argv[2]), {argv + 3, argv + argc}) ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "verify: {}\n", error.what());
  return 2;
}
