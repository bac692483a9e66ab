#include "checker/search/execution.h"

namespace poolproof {

Ending Execute(Machine& machine, Scheduler& scheduler) {
  Ending ending;
  for (bool goes_on = true; goes_on;) {
    const Runnables runnables = machine.threads().FindRunnable();
    if (IsDeadlock(runnables)) {
      ending.failure = {Verdict::kDeadlock, "every thread is blocked"};
      break;
    }
    const std::optional<Runnable> next = scheduler.Pick(runnables);
    if (!next) break;
    machine.Run(*next, scheduler);
    ++ending.steps;
    const Step& step = machine.step();
    ending.failure = step.failure;
    ending.program_ended = step.ended_program;
    goes_on = scheduler.GoesOn(step) && !step.failure && !step.ended_program;
  }
  return ending;
}

uint32_t ScriptedScheduler::Choose(uint32_t count) {
  const uint32_t choice = made_ < choices_.size() ? choices_[made_] : 0;
  ++made_;
  in_range_ &= choice < count;
  return choice < count ? choice : 0;
}

std::optional<Runnable> ScriptedScheduler::Cue(const Runnables& runnables, Slot slot,
                                               std::span<const uint32_t> choices) {
  const auto runnable = std::ranges::find(runnables, slot, &Runnable::slot);
  if (runnable == runnables.end()) return std::nullopt;
  choices_ = choices;
  made_ = 0;
  in_range_ = true;
  return *runnable;
}

}  // namespace poolproof
