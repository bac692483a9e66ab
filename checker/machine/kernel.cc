#include "checker/abi/kernel.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <typeinfo>
#include <utility>

#include "checker/machine/leaks.h"
#include "checker/machine/machine.h"
#include "checker/machine/program.h"
#include "checker/model.h"

namespace poolproof::kernel {
namespace {

using Need = Pending::Need;

Machine& Vm() { return Machine::Get(); }
Address AddressOf(const void* pointer) { return reinterpret_cast<Address>(pointer); }
Agent SelfAgent() { return ThreadAgent(Vm().threads.self()); }

// A lock that some thread tries without waiting can be seen to be held, even for an instant.
Lesson Polled(const uint32_t* word) {
  return LessonOn(Topic::kLockIsPolled, Heap::FieldOf(AddressOf(word)));
}

Instant WithinReach(Instant deadline) { return deadline < Clock::kEnd ? deadline : kForever; }

void TimeOut(const void* object, Instant deadline) {
  Vm().clock.AdvanceTo(deadline);
  Vm().step.Show({Event::Kind::kTimedOut, "time out", AddressOf(object)});
}

// Acquires `pending.word`, or returns false if it gives up first.
bool AwaitWord(Mover mover, Pending pending) {
  Machine& vm = Vm();
  pending.deadline = WithinReach(pending.deadline);
  if (pending.deadline != kForever) vm.lessons.Learn(Polled(pending.word));
  vm.KeepAlive(pending.object, sizeof *pending.word);
  vm.Await(mover, pending);
  vm.KeepAlive(pending.object, sizeof *pending.word);
  if (pending.IsMet()) {
    Acquire(pending.word);
    return true;
  }
  vm.threads.Commit();
  Peek(pending.word);
  if (pending.deadline == kNoWait) {
    vm.step.Show({Event::Kind::kOperation, "find it busy", pending.object});
  } else {
    TimeOut(pending.word, pending.deadline);
  }
  return false;
}

boost::container::static_vector<Slot, kMaxThreads> SleepersOn(const void* channel) {
  boost::container::static_vector<Slot, kMaxThreads> sleepers;
  for (const Slot slot : Vm().threads.slots()) {
    const Thread& thread = Vm().threads[slot];
    if (slot != Vm().threads.self() && !thread.ended && !thread.woken &&
        thread.pending.need == Need::kWake && thread.pending.object == AddressOf(channel)) {
      sleepers.push_back(slot);
    }
  }
  return sleepers;
}

}  // namespace

void Stop(Verdict verdict, const char* message, const void* object) noexcept {
  Vm().threads.Fail({verdict, Vm().ReadString(message), AddressOf(object)});
}

uint32_t Choose(uint32_t count) noexcept { return Vm().step.Choose(count); }

Instant ReadClock() noexcept {
  Machine& vm = Vm();
  // The standard library reads the clock only to set and test a wait's deadline.
  if (poolproof_program.origins[poolproof_frame->site] != Origin::kUser) return vm.clock.now();
  vm.Await(Mover::kNeither, {"read the clock"});
  vm.clock.NoteReading();
  vm.step.Say(Note::kBound, "between clock readings, time stands still or leaps a week");
  if (!vm.threads.options.timeouts_last && vm.step.Choose(2) == 1) {
    if (WithinReach(vm.clock.now() + 2 * Clock::kLeap) == kForever) {
      vm.threads.Fail({Verdict::kIncomplete, "the program's clock ran for 18 years"});
    }
    vm.clock.AdvanceTo(vm.clock.now() + Clock::kLeap);
    vm.step.Show({Event::Kind::kOperation, "the clock leaps ahead"});
  }
  return vm.clock.now();
}

Instant After(int64_t nanoseconds) noexcept {
  return nanoseconds < Clock::kEnd ? Vm().clock.now() + nanoseconds : kForever;
}

void SleepUntil(Instant deadline) noexcept {
  static constexpr uint32_t kNeverFree = 1;
  if (WithinReach(deadline) == kForever) {
    Vm().Await(Mover::kAlwaysPause, {"sleep for ever", 0, Need::kResource, &kNeverFree, 1});
  }
  Vm().Await(Mover::kNeither, {.verb = "sleep", .deadline = deadline});
  Vm().clock.AdvanceTo(deadline);
  Vm().step.Show({Event::Kind::kOperation, "sleep"});
}

uint64_t PeekBytes(const void* address, size_t size) noexcept {
  Vm().KeepAlive(AddressOf(address), size);
  Vm().step.effects.Add(Effect::kAtomicRead, AddressOf(address), size);
  Vm().step.Show({Event::Kind::kAtomicRead, {}, AddressOf(address), size});
  if (size == sizeof(uint32_t)) return *static_cast<const uint32_t*>(address);
  uint64_t value = 0;
  std::memcpy(&value, address, size);
  return value;
}

void PokeBytes(void* address, size_t size, uint64_t value) noexcept {
  Vm().Access(Effect::kAtomicWrite, AddressOf(address), size, kKeepAlive);
  Vm().step.Show({Event::Kind::kAtomicWrite, {}, AddressOf(address), size});
  if (size == sizeof(uint32_t)) {
    *static_cast<uint32_t*>(address) = value;
  } else {
    std::memcpy(address, &value, size);
  }
}

void Acquire(const void* object) noexcept {
  Vm().atomics.Flow(SelfAgent(), ObjectAgent(AddressOf(object)));
}

void Release(const void* object) noexcept {
  Vm().atomics.Flow(ObjectAgent(AddressOf(object)), SelfAgent());
}

void Local(const char* verb) noexcept { Vm().Await(Mover::kBoth, {verb}); }

void Interact(const char* verb, const void* object) noexcept {
  Vm().Await(Mover::kNeither, {verb, AddressOf(object)});
}

bool Take(const char* verb, const uint32_t* word, uint32_t busy_bits, Instant deadline) noexcept {
  if (!AwaitWord(Mover::kRight,
                 {verb, AddressOf(word), Need::kResource, word, busy_bits, deadline})) {
    return false;
  }
  if (Vm().lessons.Knows(Polled(word))) Vm().threads.Commit();
  Vm().step.Show({Event::Kind::kTake, verb, AddressOf(word)});
  return true;
}

void Change(const char* verb, const uint32_t* word) noexcept {
  Vm().Await(Vm().lessons.Knows(Polled(word)) ? Mover::kNeither : Mover::kBoth,
             {verb, AddressOf(word)});
}

void RaiseFlag(const char* verb, uint32_t* flag) noexcept {
  Machine& vm = Vm();
  vm.Await(vm.lessons.Knows(Polled(flag)) ? Mover::kNeither : Mover::kLeft,
           {verb, AddressOf(flag)});
  Poke(flag, 1);
  Release(flag);
  vm.threads.NoteRelease();
  vm.step.Show({Event::Kind::kOperation, verb, AddressOf(flag)});
}

bool AwaitFlag(const char* verb, const uint32_t* flag, Instant deadline) noexcept {
  Vm().KeepAlive(AddressOf(flag), sizeof *flag);
  const Mover mover = *flag != 0 ? Mover::kBoth : Mover::kAlwaysPause;
  if (!AwaitWord(mover, {verb, AddressOf(flag), Need::kFlag, flag, 0, deadline})) return false;
  Peek(flag);
  Vm().step.Show({Event::Kind::kOperation, verb, AddressOf(flag)});
  return true;
}

void Share() noexcept { Vm().threads.Commit(); }

void Give(const char* verb, const uint32_t* word) noexcept {
  Machine& vm = Vm();
  vm.Await(vm.lessons.Knows(Polled(word)) ? Mover::kNeither : Mover::kLeft,
           {verb, AddressOf(word)});
  vm.step.Show({Event::Kind::kGive, verb, AddressOf(word)});
}

void SetOwner(uint32_t* word, uint32_t owner) noexcept {
  Poke(word, owner);
  Vm().held_locks.Set(AddressOf(word), owner != 0);
}

bool Sleep(const void* channel, const uint32_t* lock, Instant deadline) noexcept {
  Machine& vm = Vm();
  deadline = WithinReach(deadline);
  vm.step.Show({Event::Kind::kSleep, "wait", AddressOf(channel), 0, AddressOf(lock)});
  vm.Await(Mover::kAlwaysPause,
           {"wait", AddressOf(channel), Need::kWake, lock, UINT32_MAX, deadline});
  const bool woken = std::exchange(vm.threads.current().woken, false);
  if (lock != nullptr) {
    if (vm.lessons.Knows(Polled(lock))) vm.threads.Commit();
    Acquire(lock);
  }

  // A notified waiter can still find that its deadline passed while it retook the lock.
  bool timed_out = deadline <= vm.clock.now();
  if (deadline != kForever && !timed_out) {
    if (!woken) {
      timed_out = vm.threads.readiness_when_resumed() == Readiness::kByTimeout && Choose(2) == 0;
    } else if (lock != nullptr && !vm.threads.options.timeouts_last) {
      timed_out = Choose(2) == 1;
    }
  }
  if (timed_out) {
    TimeOut(channel, deadline);
  } else {
    vm.step.spurious |= !woken;
    vm.step.Show({woken ? Event::Kind::kWoken : Event::Kind::kWokenSpuriously,
                  woken ? "wake" : "wake spuriously", AddressOf(channel)});
  }
  if (lock != nullptr) vm.step.Show({Event::Kind::kTake, {}, AddressOf(lock)});
  return !timed_out;
}

uint32_t Wake(const char* verb, const void* channel, uint32_t count) noexcept {
  Machine& vm = Vm();
  // Coming later, it could only add wake-ups, which may be spurious anyway, unless it has to pick
  // among sleepers and more of them can arrive.
  auto sleepers = SleepersOn(channel);
  const bool keeps_others_out = !sleepers.empty() && std::ranges::all_of(sleepers, [&](Slot slot) {
    const uint32_t* const lock = vm.threads[slot].pending.word;
    return lock != nullptr && *lock == Self();
  });
  const bool must_pick = count != kEveryone && !sleepers.empty();
  vm.Await(keeps_others_out ? Mover::kBoth
           : must_pick      ? Mover::kNeither
                            : Mover::kLeft,
           {verb, AddressOf(channel)});

  sleepers = SleepersOn(channel);
  uint32_t woken = 0;
  for (; woken < count && !sleepers.empty(); ++woken) {
    const bool all_wake = count - woken >= sleepers.size();
    const auto sleeper = sleepers.nth(all_wake ? 0 : Choose(sleepers.size()));
    vm.threads.Edit(*sleeper).woken = true;
    sleepers.erase(sleeper);
  }
  vm.step.Show({Event::Kind::kOperation, verb, AddressOf(channel), 0, woken});
  return woken;
}

bool HasSleepers(const void* channel) noexcept { return !SleepersOn(channel).empty(); }

bool LastLoadWasStale() noexcept { return Vm().atomics.last_load_was_stale(); }

ThreadId Spawn(ThreadBody body, void* function, void* argument, const void* kind) noexcept {
  Machine& vm = Vm();
  vm.Await(Mover::kLeft, {"start a thread"});
  FunctionKey key = 0;
  std::memcpy(&key, static_cast<const char*>(kind) - sizeof key, sizeof key);
  const Slot child = vm.Spawn(body, function, argument, key);
  vm.atomics.ForgetThread(child);
  vm.atomics.StartThread(child, vm.threads.self());
  vm.step.Show({Event::Kind::kSpawn, "start", 0, 0, child});
  return child + 1;
}

ThreadId Self() noexcept { return Vm().threads.self() + 1; }

bool IsJoinable(uint64_t thread) noexcept {
  return thread - 1 < kSlotCount && Vm().threads[thread - 1].exists &&
         !Vm().threads[thread - 1].detached;
}

void* Join(ThreadId thread) noexcept {
  Machine& vm = Vm();
  const Slot slot = thread - 1;
  vm.Await(vm.threads[slot].ended ? Mover::kBoth : Mover::kAlwaysPause,
           {"join", slot, Need::kThreadEnd});
  if (!IsJoinable(thread)) Stop(Verdict::kMisuse, "joining a thread that another has joined");
  vm.atomics.Flow(SelfAgent(), ThreadAgent(slot));
  vm.atomics.ForgetThread(slot);
  vm.threads.Remove(slot);
  vm.step.Show({Event::Kind::kJoin, "join", 0, 0, slot});
  return reinterpret_cast<void*>(vm.threads[slot].result);
}

void Detach(ThreadId thread) noexcept {
  Machine& vm = Vm();
  const Slot slot = thread - 1;
  vm.threads.Edit(slot).detached = true;
  if (!vm.threads[slot].ended) return;
  vm.atomics.ForgetThread(slot);
  vm.threads.Remove(slot);
}

void ExitThread(void* result) noexcept {
  Machine& vm = Vm();
  vm.DestroyObject(poolproof_thread_locals, poolproof_stack_top - poolproof_thread_locals);
  if (vm.threads.current().detached) vm.atomics.ForgetThread(vm.threads.self());
  vm.step.Show({Event::Kind::kExit, "end"});
  vm.threads.Exit(AddressOf(result));
}

void ExitProgram() noexcept {
  Machine& vm = Vm();
  vm.Await(Mover::kAlwaysPause, {"exit"});
  const std::vector<Address> leaks = FindLeaks(vm);
  if (!leaks.empty()) {
    vm.threads.Fail({Verdict::kLeak,
                     fmt::format("nothing can reach {} allocated block{} at exit", leaks.size(),
                                 leaks.size() == 1 ? "" : "s"),
                     leaks.front()});
  }
  vm.threads.EndProgram();
}

void* Allocate(size_t size, size_t alignment) noexcept {
  return reinterpret_cast<void*>(Vm().Allocate(size, alignment, /*keep_alive=*/false));
}

void Free(void* block) noexcept { Vm().Free(AddressOf(block)); }

size_t BlockSize(const void* block) noexcept {
  return Heap::Contains(AddressOf(block)) ? Heap::BlockAt(AddressOf(block)).size : 0;
}

const Handler* HandlersAt(uint32_t depth) noexcept {
  static constexpr Handler kNone = {};
  const Frame* frame = poolproof_frame;
  for (; depth > 0 && frame->caller != nullptr; --depth) frame = frame->caller;
  if (frame->caller == nullptr) return nullptr;
  const Handler* const handlers = poolproof_program.handlers[frame->site];
  return handlers != nullptr ? handlers : &kNone;
}

Catch Catches(const void* type, const void* thrown_type, void* object) noexcept {
  const auto* const thrown = static_cast<const std::type_info*>(thrown_type);
  const Address argument = AddressOf(object);
  Vm().library_calls.Enter({&argument, 1});
  void* adjusted = thrown->__is_pointer_p() ? *static_cast<void**>(object) : object;
  const bool catches =
      type == nullptr || static_cast<const std::type_info*>(type)->__do_catch(thrown, &adjusted, 1);
  Vm().library_calls.Leave();
  return {catches, adjusted};
}

}  // namespace poolproof::kernel

namespace poolproof {

int Choose(int count) {
  Machine& vm = Machine::Get();
  if (count <= 0) vm.threads.Fail({Verdict::kMisuse, "Choose needs a count above 0"});
  vm.Await(Mover::kBoth, {"choose", static_cast<Address>(count)});
  const uint32_t choice = vm.step.Choose(count);
  vm.step.Show({Event::Kind::kOperation, "choose", 0, 0, choice});
  return static_cast<int>(choice);
}

void AwaitOthersBlocked() {
  Machine& vm = Machine::Get();
  vm.Await(Mover::kAlwaysPause, {"wait for the others to block", 0, Pending::Need::kOthersBlocked});
  vm.threads.Commit();
  // Once things have settled, no load is stale.
  for (const Slot slot : vm.threads.slots()) {
    vm.atomics.histories.Flow(ThreadAgent(vm.threads.self()), ThreadAgent(slot));
  }
  vm.step.Show({Event::Kind::kOperation, "the others are blocked"});
}

void Describe(const char* sizes, const char* properties) {
  Machine::Get().step.Say(Note::kSizes, Machine::Get().ReadString(sizes));
  Machine::Get().step.Say(Note::kProperties, Machine::Get().ReadString(properties));
}

void Fail(const char* message) { kernel::Stop(Verdict::kAssertion, message); }

void Reach(const char* point) {
  Machine::Get().step.Say(Note::kReached, Machine::Get().ReadString(point));
}

void MustReach(const char* point) {
  Machine::Get().step.Say(Note::kMustReach, Machine::Get().ReadString(point));
}

}  // namespace poolproof
