// The functions of checker/model.h.

#include "checker/machine/vm.h"
#include "checker/model.h"

namespace poolproof {

int Choose(int count) {
  Vm& vm = Vm::Get();
  if (count <= 0) vm.threads.Fail({Verdict::kMisuse, "Choose needs a count above 0"});
  vm.Await(Mover::kBoth, {Operation::kChoose, static_cast<Address>(count)});
  const uint32_t choice = vm.step.Choose(count);
  vm.step.Show({Event::Kind::kOperation, Operation::kChoose, 0, 0, choice});
  return static_cast<int>(choice);
}

void AwaitOthersBlocked() {
  Vm& vm = Vm::Get();
  vm.Await(Mover::kAlwaysPause, {Operation::kAwaitOthers, 0, Pending::Need::kOthersBlocked});
  vm.threads.Commit();
  // Once things have settled, no load is stale.
  for (const Slot slot : vm.threads.slots()) {
    vm.atomics.histories.Flow(ThreadAgent(vm.threads.self()), ThreadAgent(slot));
  }
  vm.step.Show({Event::Kind::kOperation, Operation::kFindOthersBlocked});
}

long AddToTally(long& tally, long amount) {
  Vm& vm = Vm::Get();
  const auto address = reinterpret_cast<Address>(&tally);
  vm.Await(Mover::kNeither, {Operation::kUpdate, address});
  vm.atomics.Interact({Operation::kCount, address});
  vm.KeepAlive(address, sizeof tally);
  vm.step.effects.Add(Effect::kAtomicRead, address, sizeof tally);
  vm.step.Show({Event::Kind::kAtomicRead, Operation::kLoad, address, sizeof tally, tally});
  if (amount == 0) return tally;
  vm.Access(Effect::kAtomicWrite, address, sizeof tally, kKeepAlive);
  tally += amount;
  vm.step.Show({Event::Kind::kAtomicWrite, Operation::kUpdate, address, sizeof tally, tally});
  return tally;
}

void Describe(const char* sizes, const char* properties) {
  Vm::Get().step.Say(Note::kSizes, Vm::Get().ReadString(sizes));
  Vm::Get().step.Say(Note::kProperties, Vm::Get().ReadString(properties));
}

void Fail(const char* message) { kernel::Stop(Verdict::kAssertion, message); }

void Reach(const char* point) { Vm::Get().step.Say(Note::kReached, Vm::Get().ReadString(point)); }

void MustReach(const char* point) {
  Vm::Get().step.Say(Note::kMustReach, Vm::Get().ReadString(point));
}

}  // namespace poolproof
