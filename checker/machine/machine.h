// Runs the instrumented program one step at a time, and can return to any earlier state.

#ifndef POOLPROOF_CHECKER_MACHINE_MACHINE_H_
#define POOLPROOF_CHECKER_MACHINE_MACHINE_H_

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "checker/abi/rules.h"
#include "checker/machine/checkpoint.h"
#include "checker/machine/dependencies.h"
#include "checker/machine/step.h"
#include "checker/machine/threads.h"

namespace poolproof {

class Vm;

// The program's memory is at fixed addresses, so a process has one machine, which lasts to its end.
class Machine {
 public:
  // Shows an observer every step for as long as this lasts.
  class Watching {
   public:
    Watching(Machine& machine, Observer& observer) : step_(machine.step_) {
      step_.observer = &observer;
    }
    Watching(const Watching&) = delete;
    ~Watching() { step_.observer = nullptr; }

   private:
    Step& step_;
  };

  // The program may have `heap_limit` bytes allocated at once.
  explicit Machine(uint64_t heap_limit);

  // The program's argv[1], unless it is empty.
  void SetArgument(std::string argument);
  // Asked now and then during a long step, which fails if it says so.
  void SetStopwatch(std::function<bool()> out_of_time) {
    step_.out_of_time = std::move(out_of_time);
  }

  // Goes back to before the program started.
  void Restart(const Rules& rules);
  // The same, to take the choices of a schedule. Nothing can be undone until EndReplay.
  void BeginReplay(const Rules& rules);
  void BeginCycle();  // The rest of the schedule repeats.
  void EndReplay();
  // The number that `bits`, which have `size` bytes, stood for in the last replay.
  uint64_t Resolve(uint64_t bits, uint64_t size) const;

  // Runs one of threads().FindRunnable(), and leaves what happened in step(). After a step that
  // failed or ended the program, only Restore and Restart may follow.
  void Run(Runnable runnable, Chooser& chooser);

  Checkpoint Save() const;
  void Restore(const Checkpoint& checkpoint);

  // Equal for two states only if they have the same futures, given that no guess is wrong.
  Fingerprint fingerprint() const;

  const Threads& threads() const { return threads_; }
  const Step& step() const { return step_; }
  // Those of the last step, in less room.
  std::span<const Effect> CompactEffects();

  // Starts again from the hopeful guesses of those reductions.
  void ForgetLessons(const Rules& rules);
  uint64_t lesson_count() const;
  // Just after the replay of a suspect: returns whether a new search would be more exact. It may
  // be even if the replay confirmed a livelock, or that the search is incomplete.
  bool Refine(bool was_confirmed);
  void ForgetRefinements();

  const Dependencies& dependencies() const;
  void ForgetDependencies();

 private:
  Vm& vm_;
  Step& step_;
  const Threads& threads_;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_MACHINE_H_
