#include "checker/search/replay.h"

#include "checker/search/choices.h"

namespace poolproof {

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
  machine.Restart(watcher.schedule.rules = schedule.rules);
  RaceDetector detector;
  Outcome outcome;
  for (const Schedule::Operation& operation : schedule.operations) {
    const std::optional<Slot> slot = watcher.SlotOf(operation.thread);
    outcome.fits =
        slot && !machine.step().ended_program && RunAsGiven(machine, *slot, operation.choices);
    if (!outcome.fits) return outcome;
    ++outcome.operations_done;
    if (machine.step().spurious) ++outcome.spurious_steps;

    const std::vector<RaceDetector::Race> races = detector.Add(machine.CompactEffects());
    const bool says_more = machine.step().failure && OutranksRace(machine.step().failure->verdict);
    if (!races.empty() && !says_more) {
      outcome.race = races.front();
      outcome.failure = {Verdict::kDataRace,
                         "two threads use the same memory with nothing to order them",
                         races.front().address};
    } else {
      outcome.failure = machine.step().failure;
    }
    if (outcome.failure) return outcome;
  }
  if (machine.step().ended_program) return outcome;
  if (IsDeadlock(machine.threads().FindRunnable())) {
    outcome.failure = {Verdict::kDeadlock, "every thread is blocked"};
  } else if (schedule.cycle_start) {
    outcome.failure = {Verdict::kLivelock, "the threads can only repeat the same steps for ever"};
  }
  return outcome;
}

}  // namespace poolproof
