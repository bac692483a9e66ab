#include "checker/search/replay.h"

#include "checker/search/execution.h"

namespace poolproof {
namespace {

// Follows a schedule, while Relacy's clocks judge each step.
class Replayer final : public ScriptedScheduler {
 public:
  Replayer(Machine& machine, const Schedule& schedule, const ScheduleRecorder& watcher)
      : machine_(machine), schedule_(schedule), watcher_(watcher) {}

  Outcome Run() && {
    const Ending ending = Execute(machine_, *this);
    machine_.EndReplay();
    outcome_.schedule = {{schedule_.operations.begin(), schedule_.operations.begin() + done_},
                         std::nullopt,
                         schedule_.rules};
    const bool is_whole = done_ == std::ssize(schedule_.operations);
    outcome_.fits &= is_whole || ending.failure || outcome_.race;
    if (!outcome_.fits) return std::move(outcome_);

    outcome_.failure = ending.failure;
    if (outcome_.race) {
      outcome_.failure = {Verdict::kDataRace,
                          "two threads use the same memory with nothing to order them",
                          outcome_.race->address};
    } else if (!ending.failure && !ending.program_ended && schedule_.cycle_start) {
      outcome_.failure = {Verdict::kLivelock,
                          "the threads can only repeat the same steps for ever"};
      outcome_.schedule.cycle_start = schedule_.cycle_start;
    }
    return std::move(outcome_);
  }

  std::optional<Runnable> Pick(const Runnables& runnables) override {
    if (done_ == std::ssize(schedule_.operations)) return std::nullopt;
    if (schedule_.cycle_start == static_cast<size_t>(done_)) machine_.BeginCycle();
    const Schedule::Operation& operation = schedule_.operations[done_];
    const std::optional<Slot> slot = watcher_.SlotOf(operation.thread);
    return slot ? Cue(runnables, *slot, operation.choices) : std::nullopt;
  }

  bool GoesOn(const Step& step) override {
    outcome_.fits = followed_cue();
    if (!outcome_.fits) return false;
    ++done_;
    if (step.spurious) ++outcome_.spurious_steps;
    const std::vector<RaceDetector::Race> races = detector_.Add(machine_.CompactEffects());
    const bool says_more = step.failure && OutranksRace(step.failure->verdict);
    if (!races.empty() && !says_more) outcome_.race = races.front();
    return !outcome_.race;
  }

 private:
  Machine& machine_;
  const Schedule& schedule_;
  const ScheduleRecorder& watcher_;
  RaceDetector detector_;
  Outcome outcome_;
  ptrdiff_t done_ = 0;
};

}  // namespace

void ScheduleRecorder::OnEvent(const Event& event) {
  if (event.kind != Event::Kind::kSpawn) return;
  const Slot slot = event.value.value_or(0);
  numbers_[slot] = slots_.size();
  slots_.push_back(slot);
}

std::optional<Slot> ScheduleRecorder::SlotOf(uint32_t number) const {
  if (number >= slots_.size() || numbers_[slots_[number]] != number) return std::nullopt;
  return slots_[number];
}

Outcome Replay(Machine& machine, const Schedule& schedule, ScheduleRecorder& watcher) {
  const Machine::Watching watching(machine, watcher);
  machine.BeginReplay(watcher.schedule.rules = schedule.rules);
  return Replayer(machine, schedule, watcher).Run();
}

Outcome Replay(Machine& machine, const Schedule& schedule) {
  ScheduleRecorder watcher;
  return Replay(machine, schedule, watcher);
}

}  // namespace poolproof
