#include "checker/machine/threads.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/context/detail/fcontext.hpp>
#include <utility>

#include "checker/abi/hooks.h"

namespace poolproof {

const Frame* poolproof_frame;
Address poolproof_stack_top;
Address poolproof_thread_locals;
void* poolproof_exception;
int64_t poolproof_fuel;

namespace {

namespace fibers = boost::context::detail;
using Need = Pending::Need;

// A step that has done this much pauses, so that no loop can keep it from ending.
constexpr uint32_t kOperationsPerStep = 256;
constexpr uint32_t kChoicesPerStep = 2;  // A step is run again for each combination of its choices.

constexpr int64_t kFuel = 1 << 16;
constexpr uint32_t kRefillsBeforePause = 1 << 8;
constexpr uint32_t kMaxRefills = 1 << 10;

constexpr size_t kGuardSize = 1 << 16;
constexpr Frame kOutermostFrame = {};

struct Launch {
  void** scheduler;
  kernel::ThreadBody body;
  void* function;
  void* argument;
};

void FiberMain(fibers::transfer_t creator) {
  const Launch launch = *static_cast<const Launch*>(creator.data);
  *launch.scheduler = fibers::jump_fcontext(creator.fctx, nullptr).fctx;
  poolproof_fuel = kFuel;
  launch.body(launch.function, launch.argument);
}

}  // namespace

Threads::Threads(const Rules& rules, Journal& journal, Memory& memory, Clock& clock, Step& step)
    : rules_(rules), journal_(journal), memory_(memory), clock_(clock), step_(step) {}

Readiness Threads::ReadinessOf(const Thread& thread) const {
  const Pending& pending = thread.pending;
  const auto by_deadline = [&](Readiness untimed) {
    if (pending.deadline == kernel::kForever) return untimed;
    return clock_.HasPassed(pending.deadline) ? Readiness::kReady : Readiness::kByTimeout;
  };
  switch (pending.need) {
    case Need::kResource:
    case Need::kFlag:
      return pending.IsMet() ? Readiness::kReady : by_deadline(Readiness::kBlocked);
    case Need::kWake:
      if (!pending.IsMet()) return Readiness::kBlocked;
      return thread.woken ? Readiness::kReady : by_deadline(Readiness::kOnlySpuriously);
    case Need::kThreadEnd:
      return threads_[pending.object].ended ? Readiness::kReady : Readiness::kBlocked;
    case Need::kOthersBlocked:
      return Readiness::kBlocked;
    default:
      return Readiness::kReady;
  }
}

Runnables Threads::FindRunnable() const {
  Runnables found;
  bool any_ready = false;
  for (const Slot slot : slots()) {
    if (threads_[slot].ended) continue;
    const Readiness readiness = ReadinessOf(threads_[slot]);
    if (readiness != Readiness::kBlocked) found.push_back({slot, readiness});
    any_ready |= readiness == Readiness::kReady;
  }
  if (!any_ready) {
    for (const Slot slot : slots()) {
      if (threads_[slot].ended || threads_[slot].pending.need != Need::kOthersBlocked) continue;
      found.insert(std::ranges::upper_bound(found, slot, {}, &Runnable::slot),
                   {slot, Readiness::kReady});
      any_ready = true;
    }
  }
  if (any_ready && rules_.timeouts_last) {
    for (Runnable& runnable : found) {
      if (runnable.readiness != Readiness::kByTimeout) continue;
      const bool sleeps = threads_[runnable.slot].pending.need == Need::kWake;
      runnable.readiness = sleeps ? Readiness::kOnlySpuriously : Readiness::kBlocked;
    }
    const auto blocked = std::ranges::remove(found, Readiness::kBlocked, &Runnable::readiness);
    found.erase(blocked.begin(), blocked.end());
  }
  return found;
}

Fingerprint Threads::fingerprint() const {
  Fingerprint sum = 0;
  for (const Slot slot : slots()) {
    const Thread& thread = threads_[slot];
    // An odd multiple of a fingerprint is as good as a new one.
    sum +=
        thread.fingerprint * (1 + 2 * thread.woken + 4 * thread.detached + 8 * thread.has_fenced);
  }
  return sum;
}

void Threads::Run(Runnable runnable) {
  ran_.resize(0);
  operations_ = 0;
  released_ = false;
  may_commit_ = true;
  resumed_as_ = runnable.readiness;
  Resume(runnable.slot);

  const auto is_eager = [this](Slot slot) {
    const Thread& thread = threads_[slot];
    return !thread.ended &&
           (thread.pending.need == Need::kStart ||
            (thread.pending.need == Need::kFlag && thread.pending.IsMet()) ||
            (thread.pending.need == Need::kThreadEnd && threads_[thread.pending.object].ended));
  };
  while (!step_.failure && !step_.ended_program) {
    const bool may_follow = released_ && rules_.Has(Reduction::kMergedSteps);
    const auto next = may_follow ? std::ranges::find_if(slots(), is_eager) : slots().end();
    if (next == slots().end()) {
      for (const Slot slot : ran_) SaveRegisters(slot);
      return;
    }
    may_commit_ = false;
    Resume(*next);
  }
}

char* Threads::FiberStackEnd(Slot slot) const {
  // Staggered, so that the threads' frames do not compete for the same cache sets.
  return fiber_stacks_ + (slot + 1) * kFiberSize - size_t{slot % 7} * 576;
}

void Threads::Resume(Slot slot) {
  Thread& thread = Edit(slot);
  journal_.Save(thread.fiber, FiberStackEnd(slot) - static_cast<char*>(thread.fiber));
  ran_.push_back(slot);
  step_.effects.Add(Effect::kSwitch, slot);
  if (step_.observer != nullptr) step_.observer->OnOperation(slot);

  self_ = slot;
  poolproof_frame = thread.frame;
  poolproof_stack_top = thread.stack_top;
  poolproof_thread_locals = StackOf(slot);
  poolproof_exception = nullptr;
  on_fiber_ = true;
  thread.fiber = fibers::jump_fcontext(thread.fiber, nullptr).fctx;
  on_fiber_ = false;
  thread.stack_top = poolproof_stack_top;
  thread.frame = poolproof_frame;
}

void Threads::Suspend() { scheduler_ = fibers::jump_fcontext(scheduler_, nullptr).fctx; }

void Threads::SaveRegisters(Slot slot) {
  Thread& thread = threads_[slot];
  scratch_.resize(0);
  if (thread.exists && thread.ended) {
    scratch_.push_back(thread.result);
  } else if (thread.exists) {
    const Pending& pending = thread.pending;
    for (const uint64_t value :
         {pending.object, reinterpret_cast<uint64_t>(pending.word),
          static_cast<uint64_t>(pending.deadline), thread.stack_top,
          pending.busy_bits << 32 | thread.fuel_refills << 8 | static_cast<uint64_t>(pending.need),
          thread.result}) {
      scratch_.push_back(value);
    }
    for (const Frame* frame = thread.frame; frame != &kOutermostFrame; frame = frame->caller) {
      scratch_.push_back(frame->site);
      for (uint64_t i = 0; i < frame->value_count; ++i) scratch_.push_back(frame->values()[i]);
    }
  }

  uint64_t* const saved = registers_ + slot * kMaxRegisters;
  const size_t count = std::max<size_t>(thread.register_count, scratch_.size());
  journal_.Save(saved, count * sizeof(uint64_t));
  for (size_t index = 0; index < count; ++index) {
    const uint64_t value = index < scratch_.size() ? scratch_[index] : 0;
    memory_.Replace(slot * kMaxRegisters + index, std::exchange(saved[index], value), value);
    scratch_[index] = Clock::Blur(value);
  }
  thread.register_count = scratch_.size();
  scratch_.push_back(thread.stack_size * kSlotCount + slot);
  thread.fingerprint = FingerprintOf(scratch_.begin(), scratch_.size() * sizeof(uint64_t));
}

bool Threads::MustPause(Mover mover, const Pending& pending) const {
  if (!rules_.Has(Reduction::kMergedSteps) || mover == Mover::kAlwaysPause) return true;
  if (operations_ >= kOperationsPerStep || step_.choices >= kChoicesPerStep) return true;
  const bool alone = roster_.running == 1;
  switch (mover) {
    case Mover::kRight:
      return !alone || !pending.IsMet();
    case Mover::kNeither:
      return !alone && !may_commit_;
    default:
      return false;
  }
}

void Threads::Await(Mover mover, const Pending& pending) {
  ++operations_;
  current().fuel_refills = 0;
  if (MustPause(mover, pending)) {
    current().pending = pending;
    Suspend();
  } else if (step_.observer != nullptr) {
    step_.observer->OnOperation(self_);
  }
  if (mover == Mover::kLeft || mover == Mover::kNeither) Commit();
  poolproof_fuel = kFuel;
}

void Threads::Refuel() {
  poolproof_fuel = kFuel;
  step_.work += kFuel / 128;
  if (step_.out_of_time && step_.out_of_time()) Fail({Verdict::kIncomplete, "out of time"});
  step_.effects.Compact();
  const uint32_t refills = ++current().fuel_refills;
  if (refills == kMaxRefills) {
    Fail({Verdict::kIncomplete,
          fmt::format("a loop ran {} times without synchronising", kFuel * kMaxRefills)});
  }
  // It may be waiting for a plain variable. Letting the writer run shows that race.
  if (refills == kRefillsBeforePause) {
    current().pending = {.operation = Operation::kLoop};
    Suspend();
    poolproof_fuel = kFuel;
  }
}

void Threads::HastenPause(int64_t calls) {
  poolproof_fuel -= kFuel / calls + 1;
  if (poolproof_fuel > 0) return;
  poolproof_fuel = 1;
  current().fuel_refills = kRefillsBeforePause - 1;
}

Slot Threads::Spawn(kernel::ThreadBody body, void* function, void* argument, uint64_t kind) {
  if (roster_.count == kMaxThreads) {
    Fail({Verdict::kIncomplete, fmt::format("more than {} threads exist at once", kMaxThreads)});
  }
  Slot slot = kind == 0 ? 0 : Scatter(kind, 8);
  while (threads_[slot].exists) slot = (slot + 1) % kSlotCount;
  if (!std::exchange(guarded_[slot], true)) {
    mprotect(fiber_stacks_ + slot * kFiberSize, kGuardSize, PROT_NONE);
  }

  Roster& roster = journal_.Edit(roster_);
  ++roster.running;
  roster.slots[roster.count++] = slot;
  std::sort(roster.slots, roster.slots + roster.count);

  Launch launch = {&scheduler_, body, function, argument};
  Thread& thread = Edit(slot);
  thread = {.pending = {.operation = Operation::kStart,
                        .object = reinterpret_cast<Address>(argument),
                        .need = Need::kStart},
            .fingerprint = 0,
            .frame = &kOutermostFrame,
            .stack_top = StackOf(slot),
            .stack_size = kStackSize,
            .fiber = fibers::make_fcontext(FiberStackEnd(slot), kFiberSize, FiberMain),
            .result = reinterpret_cast<uint64_t>(function),
            .register_count = thread.register_count,
            .fuel_refills = 0,
            .exists = true,
            .ended = false,
            .detached = false,
            .woken = false,
            .has_fenced = false};
  thread.fiber = fibers::jump_fcontext(thread.fiber, &launch).fctx;
  ran_.push_back(slot);
  released_ = true;
  return slot;
}

void Threads::Remove(Slot slot) {
  Edit(slot).exists = false;
  ran_.push_back(slot);
  Roster& roster = journal_.Edit(roster_);
  roster.count = std::remove(roster.slots, roster.slots + roster.count, slot) - roster.slots;
}

void Threads::Exit(uint64_t result) {
  current().ended = true;
  current().result = result;
  if (current().detached) Remove(self_);
  step_.ended_program = --journal_.Edit(roster_).running == 0;
  released_ = true;
  Suspend();
  std::unreachable();
}

void Threads::Fail(Failure failure) {
  step_.failure = std::move(failure);
  if (step_.observer != nullptr) step_.observer->OnFailure(*step_.failure);
  Suspend();
  std::unreachable();
}

void Threads::OverflowStack(uint64_t depth) {
  if (depth > current().stack_size) Fail({Verdict::kCrash, "stack overflow"});
  Fail({Verdict::kIncomplete, fmt::format("a thread needs over {} MB of stack", kStackSize >> 20)});
}

void Threads::EndProgram() {
  step_.ended_program = true;
  Suspend();
  std::unreachable();
}

}  // namespace poolproof
