// The second opinion: executions from the start, steered and judged by Relacy.

#include <fmt/format.h>

#include <algorithm>

#include "checker/search/choices.h"
#include "checker/search/relacy.h"
#include "checker/search/search.h"

namespace poolproof {
namespace {

// With no memory of states, these are all that ends a loop.
constexpr uint32_t kMaxSpuriousSteps = 1;
constexpr size_t kMaxOperations = 2000;

void RunExecution(Machine& machine, const Rules& rules, RelacyScheduler& scheduler,
                  SearchResult& result) {
  ScheduleRecorder recorder;
  const Machine::Watching watching(machine, recorder);
  const auto fail = [&](Verdict verdict) {
    result.failures.insert(verdict);
    if (result.schedule) return;
    result.verdict = verdict;
    result.schedule = recorder.schedule;
  };

  machine.Restart(recorder.schedule.rules = rules.ForReplay());
  RaceDetector detector;
  for (uint32_t spurious_steps = 0; !machine.step().ended_program;) {
    Runnables runnables = machine.threads().FindRunnable();
    if (IsDeadlock(runnables)) return fail(Verdict::kDeadlock);
    if (recorder.schedule.operations.size() == kMaxOperations) {
      result.message = fmt::format("an execution went past {} operations", kMaxOperations);
      return;
    }
    machine.Run(runnables[scheduler.Choose(runnables.size())], scheduler);
    ++result.steps;
    result.AddNotes(machine.step().notes);
    for (const RaceDetector::Race& race : detector.Add(machine.CompactEffects())) {
      result.AddRace(race.address);
      fail(Verdict::kDataRace);
    }
    if (machine.step().failure) return fail(machine.step().failure->verdict);
    if (machine.step().spurious && ++spurious_steps > kMaxSpuriousSteps) {
      result.bounds.insert(
          fmt::format("at most {} spurious wake-up or failure", kMaxSpuriousSteps));
      return;
    }
  }
}

}  // namespace

SearchResult SearchWithRelacy(Machine& machine, const SearchOptions& options, Budget& budget) {
  const bool random = options.strategy == Strategy::kRelacyRandom;
  const std::unique_ptr<RelacyScheduler> scheduler =
      random ? RelacyScheduler::Random() : RelacyScheduler::Full();
  SearchResult result;
  do {
    scheduler->BeginExecution();
    RunExecution(machine, options.rules, *scheduler, result);
    budget.progress.states = ++result.states;
    if (result.states == options.executions) {
      result.message = fmt::format("the limit of {} executions was reached", options.executions);
      break;
    }
  } while (scheduler->EndExecution() && (options.keep_going || !result.schedule) &&
           !budget.Spent());
  if (!result.schedule && !result.message.empty()) result.verdict = Verdict::kIncomplete;
  return result;
}

}  // namespace poolproof
