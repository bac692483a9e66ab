// Where threads switch, block and wake each other.

#include <algorithm>
#include <utility>

#include "checker/machine/kernel_support.h"
#include "checker/machine/kernel_time.h"
#include "checker/machine/unset.h"

namespace poolproof::kernel {
namespace {

void TimeOut(const void* object, Instant deadline) {
  LetTimePassUntil(deadline);
  Vm::Get().step.Show({Event::Kind::kTimedOut, Operation::kTimeOut, AddressOf(object)});
}

// Acquires `pending.word`, or returns false if it gives up first.
bool AwaitWord(Mover mover, Pending pending) {
  Vm& vm = Vm::Get();
  const Instant deadline = pending.deadline;
  if (deadline != kForever) pending.deadline = DeadlineToAwait(WithinReach(deadline));
  if (pending.deadline != kForever) vm.lessons.Learn(Polled(pending.word));
  vm.KeepAlive(pending.object, sizeof *pending.word);
  vm.Await(mover, pending);
  vm.KeepAlive(pending.object, sizeof *pending.word);
  CheckSet(pending.object, sizeof *pending.word, Purpose::kPrimitive);
  if (pending.IsMet()) {
    Acquire(pending.word);
    return true;
  }
  vm.threads.Commit();
  Peek(pending.word);
  if (pending.deadline == kNoWait) {
    vm.step.Show({Event::Kind::kOperation, Operation::kFindBusy, pending.object});
  } else {
    TimeOut(pending.word, deadline);
  }
  return false;
}

// For a sleeper that has just gone on.
bool TimesOut(Instant deadline, bool woken, bool has_lock) {
  Vm& vm = Vm::Get();
  // Only a deadline that comes from a reading can tell a late wake-up from a timeout.
  const bool is_reading = vm.clock.timeline() != nullptr && HasHandleMark(deadline);
  if (!is_reading && vm.clock.HasPassed(deadline)) return true;
  if (!woken) {
    return vm.threads.readiness_when_resumed() != Readiness::kOnlySpuriously && Choose(2) == 0;
  }
  // A notified waiter can still find that its deadline passed while it retook the lock.
  return has_lock && (!vm.rules.timeouts_last || vm.clock.HasPassed(deadline)) && Choose(2) == 1;
}

boost::container::static_vector<Slot, kMaxThreads> SleepersOn(const void* channel) {
  boost::container::static_vector<Slot, kMaxThreads> sleepers;
  for (const Slot slot : Vm::Get().threads.slots()) {
    const Thread& thread = Vm::Get().threads[slot];
    if (slot != Vm::Get().threads.self() && !thread.ended && !thread.woken &&
        thread.pending.need == Need::kWake && thread.pending.object == AddressOf(channel)) {
      sleepers.push_back(slot);
    }
  }
  return sleepers;
}

}  // namespace

void Local(Operation operation) noexcept { Vm::Get().Await(Mover::kBoth, {operation}); }

void Interact(Operation operation, const void* object) noexcept {
  Vm::Get().Await(Mover::kNeither, {operation, AddressOf(object)});
}

bool Take(Operation operation, const uint32_t* word, uint32_t busy_bits,
          Instant deadline) noexcept {
  if (!AwaitWord(Mover::kRight,
                 {operation, AddressOf(word), Need::kResource, word, busy_bits, deadline})) {
    return false;
  }
  if (Vm::Get().lessons.Knows(Polled(word))) Vm::Get().threads.Commit();
  Vm::Get().step.Show({Event::Kind::kTake, operation, AddressOf(word)});
  return true;
}

void Change(Operation operation, const uint32_t* word) noexcept {
  Vm::Get().Await(Vm::Get().lessons.Knows(Polled(word)) ? Mover::kNeither : Mover::kBoth,
                  {operation, AddressOf(word)});
}

void RaiseFlag(Operation operation, uint32_t* flag) noexcept {
  Vm& vm = Vm::Get();
  vm.Await(vm.lessons.Knows(Polled(flag)) ? Mover::kNeither : Mover::kLeft,
           {operation, AddressOf(flag)});
  Poke(flag, 1);
  Release(flag);
  vm.threads.NoteRelease();
  vm.step.Show({Event::Kind::kOperation, operation, AddressOf(flag)});
}

bool AwaitFlag(Operation operation, const uint32_t* flag, Instant deadline) noexcept {
  Vm::Get().KeepAlive(AddressOf(flag), sizeof *flag);
  const Mover mover = *flag != 0 ? Mover::kBoth : Mover::kAlwaysPause;
  if (!AwaitWord(mover, {operation, AddressOf(flag), Need::kFlag, flag, 0, deadline})) return false;
  Peek(flag);
  Vm::Get().step.Show({Event::Kind::kOperation, operation, AddressOf(flag)});
  return true;
}

void Share() noexcept { Vm::Get().threads.Commit(); }

void Give(Operation operation, const uint32_t* word) noexcept {
  Vm& vm = Vm::Get();
  vm.Await(vm.lessons.Knows(Polled(word)) ? Mover::kNeither : Mover::kLeft,
           {operation, AddressOf(word)});
  vm.step.Show({Event::Kind::kGive, operation, AddressOf(word)});
}

bool Sleep(const void* channel, const uint32_t* lock, Instant deadline) noexcept {
  Vm& vm = Vm::Get();
  deadline = WithinReach(deadline);
  vm.step.Show({Event::Kind::kSleep, Operation::kWait, AddressOf(channel), 0, AddressOf(lock)});
  vm.Await(Mover::kAlwaysPause, {Operation::kWait, AddressOf(channel), Need::kWake, lock,
                                 UINT32_MAX, DeadlineToAwait(deadline)});
  const bool woken = std::exchange(vm.threads.current().woken, false);
  if (lock != nullptr) {
    if (vm.lessons.Knows(Polled(lock))) vm.threads.Commit();
    Acquire(lock);
  }

  const bool timed_out = deadline != kForever && TimesOut(deadline, woken, lock != nullptr);
  if (timed_out) {
    TimeOut(channel, deadline);
  } else {
    vm.step.spurious |= !woken;
    vm.step.Show({woken ? Event::Kind::kWoken : Event::Kind::kWokenSpuriously,
                  woken ? Operation::kWake : Operation::kWakeSpuriously, AddressOf(channel)});
  }
  if (lock != nullptr) vm.step.Show({Event::Kind::kTake, Operation::kInternal, AddressOf(lock)});
  return !timed_out;
}

uint32_t Wake(Operation operation, const void* channel, uint32_t count) noexcept {
  Vm& vm = Vm::Get();
  // Coming later, it could only add wake-ups, which may be spurious anyway, unless it has to pick
  // among sleepers and more of them can arrive.
  auto sleepers = SleepersOn(channel);
  const bool keeps_others_out = !sleepers.empty() && std::ranges::all_of(sleepers, [&](Slot slot) {
    const uint32_t* const lock = vm.threads[slot].pending.word;
    return lock != nullptr && *lock == Self();
  });
  const bool must_pick = count != kEveryone && !sleepers.empty();
  vm.Await(keeps_others_out                                 ? Mover::kBoth
           : must_pick || vm.lessons.Knows(Polled(channel)) ? Mover::kNeither
                                                            : Mover::kLeft,
           {operation, AddressOf(channel)});

  sleepers = SleepersOn(channel);
  uint32_t woken = 0;
  for (; woken < count && !sleepers.empty(); ++woken) {
    const bool all_wake = count - woken >= sleepers.size();
    const auto sleeper = sleepers.nth(all_wake ? 0 : Choose(sleepers.size()));
    vm.threads.Edit(*sleeper).woken = true;
    sleepers.erase(sleeper);
  }
  vm.step.Show({Event::Kind::kOperation, operation, AddressOf(channel), 0, woken});
  return woken;
}

bool HasSleepers(const void* channel) noexcept { return !SleepersOn(channel).empty(); }

}  // namespace poolproof::kernel
