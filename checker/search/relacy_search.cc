#include <fmt/format.h>

#include "checker/search/execution.h"
#include "checker/search/relacy.h"
#include "checker/search/replay.h"
#include "checker/search/strategies.h"

namespace poolproof {
namespace {

// With no memory of states, these are all that ends a loop.
constexpr uint32_t kMaxSpuriousSteps = 1;
constexpr size_t kMaxOperations = 2000;

// One execution, with Relacy making each choice and its clocks judging each step.
class RelacyExecution final : public Scheduler {
 public:
  RelacyExecution(Machine& machine, RelacyScheduler& relacy, Evidence& evidence)
      : machine_(machine), relacy_(relacy), evidence_(evidence) {}

  void Run(const Rules& rules) {
    const Machine::Watching watching(machine_, recorder_);
    machine_.Restart(recorder_.schedule.rules = rules.ForReplay());
    const Ending ending = Execute(machine_, *this);
    evidence_.steps += ending.steps;
    if (ending.failure) Fail(ending.failure->verdict);
  }

  uint32_t Choose(uint32_t count) override { return relacy_.Choose(count); }

  std::optional<Runnable> Pick(const Runnables& runnables) override {
    if (recorder_.schedule.operations.size() < kMaxOperations) {
      return runnables[Choose(runnables.size())];
    }
    evidence_.narrowed.insert(fmt::format("an execution went past {} operations", kMaxOperations));
    return std::nullopt;
  }

  bool GoesOn(const Step& step) override {
    evidence_.AddNotes(step.notes);
    for (const RaceDetector::Race& race : detector_.Add(machine_.CompactEffects())) {
      evidence_.AddRace(race.address);
      Fail(Verdict::kDataRace);
    }
    if (!step.spurious || ++spurious_steps_ <= kMaxSpuriousSteps) return true;
    evidence_.bounds.insert(
        fmt::format("at most {} spurious wake-up or failure", kMaxSpuriousSteps));
    return false;
  }

 private:
  void Fail(Verdict verdict) {
    evidence_.failures.insert(verdict);
    if (!evidence_.suspect) evidence_.suspect = {verdict, recorder_.schedule};
  }

  Machine& machine_;
  RelacyScheduler& relacy_;
  Evidence& evidence_;
  ScheduleRecorder recorder_;
  RaceDetector detector_;
  uint32_t spurious_steps_ = 0;
};

}  // namespace

Evidence SearchWithRelacy(Machine& machine, const SearchOptions& options, Budget& budget) {
  const bool random = options.strategy == Strategy::kRelacyRandom;
  const std::unique_ptr<RelacyScheduler> relacy =
      random ? RelacyScheduler::Random() : RelacyScheduler::Full();
  Evidence evidence;
  while (!evidence.exhausted && (options.keep_going || !evidence.suspect) && !budget.Spent()) {
    if (evidence.states == options.executions) {
      evidence.narrowed = {
          fmt::format("the limit of {} executions was reached", options.executions)};
      break;
    }
    relacy->BeginExecution();
    RelacyExecution(machine, *relacy, evidence).Run(options.rules);
    budget.progress.states = ++evidence.states;
    evidence.exhausted = !relacy->EndExecution();
  }
  return evidence;
}

}  // namespace poolproof
