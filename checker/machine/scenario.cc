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
