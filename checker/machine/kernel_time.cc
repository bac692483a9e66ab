// Reading the clock, calculating with times, and sleeping.

#include "checker/machine/kernel_time.h"

#include <algorithm>
#include <bit>

#include "checker/machine/kernel_support.h"

namespace poolproof {
namespace {

constexpr kernel::Instant kLongAgo = 0;
constexpr int64_t kComparisonsPerPause = 12;

void CheckWitness(Vm& vm) {
  if (vm.clock.witness().holds()) return;
  vm.threads.Fail(
      {Verdict::kIncomplete,
       "an execution may fail, but no readings of the clock were found that lead there"});
}

bool Compare(Vm& vm, Calculation calculation, uint64_t left, uint64_t right) {
  // Unlike a site, the instruction's number is negated.
  const Occasion occasion = uint64_t{poolproof_frame->context} << 32 | ~calculation.instruction;
  const bool outcome = vm.clock.timeline()->Compare(calculation, left, right, occasion);
  CheckWitness(vm);
  // A loop that only compares times must pause, so that its states can be seen to repeat.
  vm.threads.HastenPause(kComparisonsPerPause);
  return outcome;
}

// Whether nothing is left for the running thread to wait for, but time.
bool IsIdle(Vm& vm) {
  const StoreHistories& histories = vm.atomics.histories;
  for (size_t index = 0; index < histories.size(); ++index) {
    const uint32_t seen = histories[index].ViewsOf(kernel::SelfAgent())[kSeen];
    if (seen != histories[index].newest()) return false;
  }
  return std::ranges::none_of(vm.threads.FindRunnable(), [&](Runnable other) {
    return other.slot != vm.threads.self() && other.readiness == Readiness::kReady;
  });
}

kernel::Instant ReadClockInFormatOne(Vm& vm) {
  constexpr kernel::Instant kWeek = kernel::Instant{7} * 24 * 3600 * 1'000'000'000;
  ConcreteTime& time = vm.clock.concrete();
  if (poolproof_program.origins[poolproof_frame->site] != Origin::kUser) return time.now();
  vm.Await(Mover::kNeither, {Operation::kReadClock});
  if (!vm.rules.timeouts_last && vm.step.Choose(2) == 1) {
    if (time.now() + 2 * kWeek >= ConcreteTime::kEnd) {
      vm.threads.Fail({Verdict::kIncomplete, "the program's clock ran for 18 years"});
    }
    time.AdvanceTo(time.now() + kWeek);
    vm.step.Show({Event::Kind::kOperation, Operation::kLeap});
  }
  return time.now();
}

}  // namespace

uint64_t poolproof_calculate(uint64_t what, uint64_t left, uint64_t right) {
  Vm& vm = Vm::Get();
  const auto calculation = std::bit_cast<Calculation>(what);
  Timeline* const timeline = vm.clock.timeline();
  const bool right_is_time = timeline != nullptr && timeline->IsHandle(right, calculation.from);
  if (!right_is_time && (timeline == nullptr || !timeline->IsHandle(left, calculation.from))) {
    return CalculatePlainly(calculation, left, right);
  }
  switch (calculation.arithmetic) {
    case Arithmetic::kLess:
    case Arithmetic::kLessOrEqual:
    case Arithmetic::kEqual:
    case Arithmetic::kUnequal:
      return Compare(vm, calculation, left, right) ? 1 : 0;
    case Arithmetic::kShow:
    case Arithmetic::kFix: {
      const uint64_t bits = timeline->Reveal(calculation, left);
      CheckWitness(vm);
      return bits;
    }
    case Arithmetic::kDivide:
    case Arithmetic::kRemainder:
      if (right_is_time && !IsReal(calculation.from) &&
          Compare(vm,
                  {Arithmetic::kEqual, calculation.from, calculation.to, calculation.instruction},
                  right, 0)) {
        vm.threads.Fail({Verdict::kCrash, "dividing by a time that is zero"});
      }
      [[fallthrough]];
    default:
      return timeline->Calculate(calculation, left, right);
  }
}

namespace kernel {

Instant ReadClock() noexcept {
  Vm& vm = Vm::Get();
  if (vm.clock.timeline() == nullptr) return ReadClockInFormatOne(vm);
  vm.Await(vm.clock.is_crowded() ? Mover::kAlwaysPause : Mover::kNeither, {Operation::kReadClock});
  vm.threads.Commit();
  return static_cast<Instant>(vm.clock.timeline()->Read(/*by_library=*/false));
}

Instant ReadClockForWait() noexcept {
  Clock& clock = Vm::Get().clock;
  if (clock.timeline() == nullptr) return clock.concrete().now();
  return static_cast<Instant>(clock.timeline()->Read(/*by_library=*/true));
}

Instant After(int64_t nanoseconds) noexcept {
  if (nanoseconds >= ConcreteTime::kEnd) return kForever;
  const Instant now = ReadClockForWait();
  Timeline* const timeline = Vm::Get().clock.timeline();
  if (timeline == nullptr) return now + nanoseconds;
  return static_cast<Instant>(timeline->Calculate({Arithmetic::kAdd}, now, nanoseconds));
}

Instant WithinReach(Instant deadline) {
  const bool is_near = HasHandleMark(deadline) && Vm::Get().clock.timeline() != nullptr
                           ? Compare(Vm::Get(), {Arithmetic::kLess}, deadline, ConcreteTime::kEnd)
                           : deadline < ConcreteTime::kEnd;
  return is_near ? deadline : kForever;
}

Instant DeadlineToAwait(Instant deadline) {
  Vm& vm = Vm::Get();
  if (!vm.rules.timeouts_last || vm.rules.format == 1) return deadline;
  if (deadline == kForever || deadline == kNoWait) return deadline;
  if (vm.clock.is_replay()) return vm.step.Choose(2) == 1 ? kLongAgo : deadline;
  const bool ends_loop = vm.clock.EndsLoop(OccasionOf(*poolproof_frame));
  vm.step.Announce(ends_loop ? 1 : 0);
  return ends_loop ? kLongAgo : deadline;
}

void LetTimePassUntil(Instant deadline) {
  Vm& vm = Vm::Get();
  if (vm.clock.timeline() == nullptr) return vm.clock.concrete().AdvanceTo(deadline);
  vm.clock.timeline()->Pass(deadline, vm.rules.timeouts_last && IsIdle(vm));
}

void SleepUntil(Instant deadline) noexcept {
  static constexpr uint32_t kNeverFree = 1;
  Vm& vm = Vm::Get();
  if (WithinReach(deadline) == kForever) {
    vm.Await(Mover::kAlwaysPause, {Operation::kSleepForEver, 0, Need::kResource, &kNeverFree, 1});
  }
  vm.Await(vm.clock.is_crowded() ? Mover::kAlwaysPause : Mover::kNeither,
           {.operation = Operation::kSleep, .deadline = deadline});
  vm.threads.Commit();
  LetTimePassUntil(deadline);
  vm.step.Show({Event::Kind::kOperation, Operation::kSleep});
}

}  // namespace kernel
}  // namespace poolproof
