// The one loop that runs an execution, for walks, replays and Relacy's schedulers alike.

#ifndef POOLPROOF_CHECKER_SEARCH_EXECUTION_H_
#define POOLPROOF_CHECKER_SEARCH_EXECUTION_H_

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "checker/machine/machine.h"

namespace poolproof {

// Steers one execution: which thread goes next, and each choice within its step.
class Scheduler : public Chooser {
 public:
  // Null stops the execution.
  virtual std::optional<Runnable> Pick(const Runnables& runnables) = 0;
  // Follows every step, even one that fails. False stops the execution.
  virtual bool GoesOn(const Step& step) = 0;

 protected:
  ~Scheduler() = default;
};

struct Ending {
  std::optional<Failure> failure;
  bool program_ended = false;
  uint64_t steps = 0;
};

// Goes on from the machine's present state.
Ending Execute(Machine& machine, Scheduler& scheduler);

// Makes choices that were written down, and then the ordinary ones.
class ScriptedScheduler : public Scheduler {
 public:
  uint32_t Choose(uint32_t count) final;

 protected:
  ~ScriptedScheduler() = default;

  // Null if the thread cannot run.
  std::optional<Runnable> Cue(const Runnables& runnables, Slot slot,
                              std::span<const uint32_t> choices);
  // Whether the step asked for just the choices of its cue.
  bool followed_cue() const { return in_range_ && made_ == choices_.size(); }

 private:
  std::span<const uint32_t> choices_;
  size_t made_ = 0;
  bool in_range_ = true;
};

// A spurious wake-up never rescues a deadlock.
inline bool IsDeadlock(const Runnables& runnables) {
  return std::ranges::all_of(runnables, [](const Runnable& runnable) {
    return runnable.readiness == Readiness::kOnlySpuriously;
  });
}

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_EXECUTION_H_
