#include "checker/cli/replayer.h"

#include <fmt/format.h>

#include <stdexcept>

#include "checker/cli/console.h"
#include "checker/report/story.h"
#include "checker/search/explorer.h"
#include "checker/search/paths.h"

namespace poolproof {
namespace {

constexpr uint64_t kMaxStepsToLeaveCycle = 1 << 18;

[[noreturn]] void Reject(const std::string& reason) {
  throw std::runtime_error(fmt::format(
      "the schedule no longer fits the code: {}. That does not show the bug is gone: check again",
      reason));
}

Outcome Run(Machine& machine, const Schedule& schedule) {
  ScheduleRecorder recorder;
  return Replay(machine, schedule, recorder);
}

// Of the machine's present state. Null if there are too many states to tell.
std::optional<bool> FindWayOut(Machine& machine, Budget& budget) {
  GraphRecorder recorder(1);
  Explorer explorer(machine, recorder, std::nullopt);
  for (uint64_t steps = 1; steps <= kMaxStepsToLeaveCycle && !budget.Spent(); steps *= 2) {
    for (uint64_t step = 0; step < steps && !explorer.done() && !budget.Spent(); ++step)
      explorer.Advance();
    if (HasWayOut(Graph(recorder))) return true;
    if (explorer.done()) return false;
  }
  return std::nullopt;
}

// Steps that fit do not make a livelock. They must repeat, and nothing else may end them.
void ConfirmLivelock(Machine& machine, const Schedule& schedule, const CheckOptions& options,
                     SearchResult& result) {
  const Redirection silence(Redirection::To::kNowhere);
  Budget budget(options.time_limit, options.memory_limit, nullptr);
  const std::optional<bool> has_way_out = FindWayOut(machine, budget);
  if (has_way_out == true) Reject("the threads can now leave its loop");

  Schedule twice = schedule;
  const std::span cycle = std::span(schedule.operations).subspan(schedule.cycle_start.value_or(0));
  twice.operations.insert(twice.operations.end(), cycle.begin(), cycle.end());
  if (!Run(machine, twice).fits) Reject("its loop does not repeat");

  // A replay sees dead data change, which the search ignores.
  if (has_way_out == false ||
      Search(machine,
             {.rules = {kEveryReduction, schedule.rules.timeouts_last, schedule.rules.format}},
             budget)
              .schedule == schedule)
    return;
  result.verdict = Verdict::kIncomplete;
  result.message = "the schedule's loop still runs, but a way out of it could not be ruled out";
  result.schedule.reset();
}

}  // namespace

SearchResult ReplaySaved(Machine& machine, const SavedSchedule& saved,
                         const CheckOptions& options) {
  using To = Redirection::To;
  const Outcome outcome = [&] {
    const Redirection redirection(options.trap   ? To::kNowhere
                                  : options.json ? To::kErrors
                                                 : To::kSamePlace);
    return Run(machine, saved.schedule);
  }();
  const std::vector<Schedule::Operation>& operations = saved.schedule.operations;
  if (!outcome.fits) {
    Reject(fmt::format("{} cannot do operation {} of {}",
                       ThreadName(operations[outcome.operations_done].thread),
                       outcome.operations_done + 1, operations.size()));
  }
  if (!outcome.failure)
    Reject(fmt::format("it runs to its end without the {}", Name(saved.verdict)));

  SearchResult result;
  result.verdict = outcome.failure->verdict;
  result.message = outcome.failure->message;
  result.steps = outcome.operations_done;
  Schedule& schedule = result.schedule.emplace(saved.schedule);
  schedule.operations.resize(outcome.operations_done);
  if (result.verdict != Verdict::kLivelock) schedule.cycle_start.reset();
  if (result.verdict != saved.verdict) {
    result.bounds.insert(fmt::format("it ended in `{}` when it was saved", Name(saved.verdict)));
  }
  if (schedule.rules.timeouts_last) result.bounds.emplace(kTimeoutsLastBound);
  if (result.verdict == Verdict::kLivelock)
    ConfirmLivelock(machine, saved.schedule, options, result);
  return result;
}

}  // namespace poolproof
