// The main function of a model: an executable that checks the program built into it.

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <fstream>

#include "checker/cli/options.h"
#include "checker/machine/program.h"
#include "checker/report/narrator.h"
#include "checker/report/report.h"
#include "checker/search/search.h"

namespace poolproof {
namespace {

// The machine's records take about this many bytes for each of the program's.
constexpr uint64_t kBytesPerHeapByte = 16;

// Discards what the program prints, for as long as this lasts.
class Silence {
 public:
  Silence() {
    const int null = open("/dev/null", O_WRONLY);
    Redirect(null, null);
    close(null);
  }
  Silence(const Silence&) = delete;
  ~Silence() {
    Redirect(output_, errors_);
    close(output_);
    close(errors_);
  }

 private:
  static void Redirect(int output, int errors) {
    std::fflush(nullptr);
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
  }

  const int output_ = dup(STDOUT_FILENO);
  const int errors_ = dup(STDERR_FILENO);
};

// Under Bazel's test sharding, the scenarios that are this process's to check.
std::vector<std::string> ShareOf(std::vector<std::string> scenarios) {
  if (scenarios.empty()) scenarios.emplace_back();
  const char* const count = std::getenv("TEST_TOTAL_SHARDS");
  const char* const index = std::getenv("TEST_SHARD_INDEX");
  const char* const status = std::getenv("TEST_SHARD_STATUS_FILE");
  if (std::getenv("POOLPROOF_IS_TEST") == nullptr || !count || !index || !status) return scenarios;
  std::ofstream(status).flush();
  std::vector<std::string> share;
  for (size_t each = std::stoul(index); each < scenarios.size(); each += std::stoul(count)) {
    share.push_back(scenarios[each]);
  }
  return share;
}

void CheckReachability(const Coverage& coverage, SearchResult& result) {
  for (const std::string& point : result.must_reach) {
    if (result.reached.contains(point) || coverage.functions_entered.contains(point)) continue;
    result.verdict = Verdict::kAssertion;
    result.message = fmt::format("no execution reaches `{}`", point);
  }
}

Report Check(Machine& machine, const CheckOptions& options, const std::string& scenario) {
  const Silence silence;
  machine.argument = scenario;
  std::memset(poolproof_program.covered, 0, poolproof_program.block_count);
  Budget budget(options.time_limit, options.memory_limit, nullptr);
  Report report = {scenario, Search(machine, options.search, budget)};
  SearchResult& result = report.result;

  if (result.schedule) {
    report.story = Narrate(Record(machine, *result.schedule), result.schedule->cycle_start);
  }
  const Coverage coverage = DebugInfo::Get().MeasureCoverage();
  if (result.verdict == Verdict::kVerified) CheckReachability(coverage, result);
  if (options.coverage) report.coverage = coverage;
  return report;
}

int Main(int argc, char** argv) {
  CLI::App app("Checks the program that was built into it.");
  CheckOptions options;
  AddCheckOptions(app, options);
  if (const std::optional<int> status = Parse(app, argc, argv)) return *status;

  // Never destroyed: library code may free the program's memory until the very end.
  Machine& machine = *new Machine((options.memory_limit << 20) / kBytesPerHeapByte);
  machine.threads.options.timeouts_last = options.timeouts_last;
  int status = 0;
  for (const std::string& scenario : ShareOf(options.scenarios)) {
    const Report report = Check(machine, options, scenario);
    fmt::print("{}", options.json ? AsJson(report) : AsText(report, false));
    const int code = ExitCode(report.result.verdict);
    if (code != 0 && (status == 0 || code < status)) status = code;
  }
  return status;
}

}  // namespace
}  // namespace poolproof

int main(int argc, char** argv) {
  try {
    return poolproof::Main(argc, argv);
  } catch (const std::exception& error) {
    fmt::print(stderr, "poolproof: {}\n", error.what());
    return poolproof::kExitError;
  }
}
