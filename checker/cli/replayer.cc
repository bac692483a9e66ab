#include "checker/cli/replayer.h"

#include <fmt/format.h>

#include <stdexcept>

#include "checker/cli/console.h"
#include "checker/report/story.h"
#include "checker/search/livelock.h"
#include "checker/search/replay.h"
#include "checker/search/strategies.h"

namespace poolproof {
namespace {

[[noreturn]] void Reject(const std::string& reason) {
  throw std::runtime_error(fmt::format(
      "the schedule no longer fits the code: {}. That does not show the bug is gone: check again",
      reason));
}

void ConfirmLivelock(Machine& machine, const Schedule& schedule, const CheckOptions& options,
                     SearchResult& result) {
  const Redirection silence(Redirection::To::kNowhere);
  Budget budget(options.time_limit, options.memory_limit, nullptr);
  const Loop loop = TestLoop(machine, schedule, budget);
  if (loop == Loop::kHasWayOut) Reject("the threads can now leave its loop");
  if (loop == Loop::kDoesNotRepeat) Reject("its loop does not repeat");
  if (loop == Loop::kTrapped) return;

  // A replay sees dead data change, which the search ignores.
  SearchOptions search = {.rules = schedule.rules};
  search.rules.reductions |= kEveryReduction & ~kReductionsOfOperations;
  const std::optional<Suspect> suspect = SearchWithCache(machine, search, budget).suspect;
  if (suspect && suspect->schedule == schedule) return;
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
    return Replay(machine, saved.schedule);
  }();
  const std::vector<Schedule::Operation>& operations = saved.schedule.operations;
  const size_t done = outcome.schedule.operations.size();
  if (!outcome.fits) {
    Reject(fmt::format("{} cannot do operation {} of {}", ThreadName(operations[done].thread),
                       done + 1, operations.size()));
  }
  if (!outcome.failure)
    Reject(fmt::format("it runs to its end without the {}", Name(saved.verdict)));

  SearchResult result;
  result.verdict = outcome.failure->verdict;
  result.message = outcome.failure->message;
  result.steps = done;
  const Schedule& schedule = result.schedule.emplace(outcome.schedule);
  if (result.verdict != saved.verdict) {
    result.bounds.insert(fmt::format("it ended in `{}` when it was saved", Name(saved.verdict)));
  }
  DescribeRules(schedule.rules, machine.dependencies().counts_cores != 0, result.bounds);
  if (result.verdict == Verdict::kLivelock)
    ConfirmLivelock(machine, saved.schedule, options, result);
  return result;
}

}  // namespace poolproof
