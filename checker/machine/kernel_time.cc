// Reading the clock, and sleeping.

#include "checker/machine/kernel_support.h"

namespace poolproof::kernel {

Instant ReadClock() noexcept {
  Vm& vm = Vm::Get();
  // The standard library reads the clock only to set and test a wait's deadline.
  if (poolproof_program.origins[poolproof_frame->site] != Origin::kUser) return vm.clock.now();
  vm.Await(Mover::kNeither, {Operation::kReadClock});
  vm.clock.NoteReading();
  vm.step.Say(Note::kBound, "between clock readings, time stands still or leaps a week");
  if (!vm.rules.timeouts_last && vm.step.Choose(2) == 1) {
    if (WithinReach(vm.clock.now() + 2 * Clock::kLeap) == kForever) {
      vm.threads.Fail({Verdict::kIncomplete, "the program's clock ran for 18 years"});
    }
    vm.clock.AdvanceTo(vm.clock.now() + Clock::kLeap);
    vm.step.Show({Event::Kind::kOperation, Operation::kLeap});
  }
  return vm.clock.now();
}

Instant After(int64_t nanoseconds) noexcept {
  return nanoseconds < Clock::kEnd ? Vm::Get().clock.now() + nanoseconds : kForever;
}

void SleepUntil(Instant deadline) noexcept {
  static constexpr uint32_t kNeverFree = 1;
  if (WithinReach(deadline) == kForever) {
    Vm::Get().Await(Mover::kAlwaysPause,
                    {Operation::kSleepForEver, 0, Need::kResource, &kNeverFree, 1});
  }
  Vm::Get().Await(Mover::kNeither, {.operation = Operation::kSleep, .deadline = deadline});
  Vm::Get().clock.AdvanceTo(deadline);
  Vm::Get().step.Show({Event::Kind::kOperation, Operation::kSleep});
}

}  // namespace poolproof::kernel
