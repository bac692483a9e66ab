// The main function of a model: an executable that checks the program built into it.

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <exception>
#include <fstream>
#include <system_error>

#include "checker/abi/hooks.h"
#include "checker/cli/console.h"
#include "checker/cli/debugger.h"
#include "checker/cli/options.h"
#include "checker/cli/outputs.h"
#include "checker/cli/replayer.h"
#include "checker/report/narrator.h"

namespace poolproof {
namespace {

// The machine's records take about this many bytes for each of the program's.
constexpr uint64_t kBytesPerHeapByte = 16;

// Under Bazel's test sharding, the scenarios that are this process's to check.
std::vector<std::string> ShareOf(std::vector<std::string> scenarios) {
  if (scenarios.empty()) scenarios.emplace_back();
  const char* const count = TestVariable("TEST_TOTAL_SHARDS");
  const char* const index = TestVariable("TEST_SHARD_INDEX");
  const char* const status = TestVariable("TEST_SHARD_STATUS_FILE");
  if (count == nullptr || index == nullptr || status == nullptr) return scenarios;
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

void AddStory(Machine& machine, Report& report) {
  const std::optional<Schedule>& schedule = report.result.schedule;
  if (!schedule) return;
  const Redirection silence(Redirection::To::kNowhere);
  report.story = Narrate(Record(machine, *schedule), schedule->cycle_start);
}

Report Check(Machine& machine, const CheckOptions& options, const std::string& scenario) {
  ProgressDisplay display(scenario);
  const Redirection silence(Redirection::To::kNowhere);
  machine.SetArgument(scenario);
  std::memset(poolproof_program.covered, 0, poolproof_program.block_count);
  Budget budget(options.time_limit, options.memory_limit,
                [&](const Progress& progress) { display.Show(progress); });
  Report report = {scenario, Search(machine, options.search, budget)};
  SearchResult& result = report.result;
  if (poolproof_program.is_optimised != 0 && !options.search.rules.Has(Reduction::kOptimising)) {
    result.bounds.emplace("the model was built with optimising on");
  } else if (poolproof_program.is_optimised == 0) {
    result.bounds.emplace("without optimising, fewer pointers are checked against their arrays");
  }

  AddStory(machine, report);
  if (result.verdict == Verdict::kVerified && !result.must_reach.empty()) {
    CheckReachability(DebugInfo::Get().MeasureCoverage(), result);
  }
  if (options.coverage) report.coverage = DebugInfo::Get().MeasureCoverage();
  return report;
}

Report ReportReplay(Machine& machine, const CheckOptions& options, const SavedSchedule& saved) {
  Report report = {saved.scenario, ReplaySaved(machine, saved, options), /*is_replay=*/true};
  AddStory(machine, report);
  return report;
}

// A report takes several executions. A child runs those, so that a debugger sees only one.
int ReplayForDebugger(Machine& machine, const CheckOptions& options, const SavedSchedule& saved,
                      Outputs& outputs) {
  struct Shared {
    bool fails = false;
    std::optional<RaceDetector::Race> race;
  };
  Shared& shared = *new (ReserveShared<Shared>()) Shared;
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (child == 0) {
    outputs.Add(ReportReplay(machine, options, saved));
    const Redirection silence(Redirection::To::kNowhere);
    shared.race = Replay(machine, saved.schedule).race;
    shared.fails = true;
    return outputs.exit_status();
  }
  int status = 0;
  waitpid(child, &status, 0);
  const Redirection redirection(options.json ? Redirection::To::kErrors
                                             : Redirection::To::kSamePlace);
  if (shared.fails) TrapAtFailure(machine, saved.schedule, shared.race);
  return WIFEXITED(status) ? WEXITSTATUS(status) : kExitError;
}

int Main(int argc, char** argv) {
  CLI::App app("Checks the program that was built into it.");
  CheckOptions options;
  AddSearchOptions(app, options);
  CLI::App& replay = AddReplayOptions(app, options);
  replay.add_flag("--trap", options.trap, "Raise SIGTRAP at the failure, to stop a debugger there")
      ->needs(replay.get_option("--schedule"));
  AddCommonOptions(app, options);
  AddHiddenOptions(app, options);
  if (const std::optional<int> status = Parse(app, argc, argv)) return *status;

  std::optional<SavedSchedule> saved;
  if (!options.schedule.empty()) saved = LoadSchedule(options.schedule);
  // Only the optimiser can show that a loop is a back-off.
  if (poolproof_program.is_optimised == 0) {
    options.search.rules.reductions &=
        ~(SetOf(Reduction::kOptimising) | SetOf(Reduction::kBackOff));
  }

  Machine machine((options.memory_limit << 20) / kBytesPerHeapByte);
  Outputs outputs(options, argv[0]);
  if (saved) {
    machine.SetArgument(saved->scenario);
    if (options.trap) return ReplayForDebugger(machine, options, *saved, outputs);
    outputs.Add(ReportReplay(machine, options, *saved));
  } else {
    for (const std::string& scenario : ShareOf(options.scenarios)) {
      outputs.Add(Check(machine, options, scenario));
    }
  }
  return outputs.exit_status();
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
