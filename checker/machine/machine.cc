#include "checker/machine/machine.h"

#include <cassert>
#include <memory>
#include <utility>

#include "checker/machine/invariants.h"
#include "checker/machine/vm.h"

namespace poolproof {

// Never destroyed: library code may free the program's memory until the very end.
Machine::Machine(uint64_t heap_limit)
    : vm_(*new Vm(heap_limit)), step_(vm_.step), threads_(vm_.threads) {}

void Machine::SetArgument(std::string argument) { vm_.argument = std::move(argument); }

void Machine::Restart(const Rules& rules) { vm_.Restart(rules, /*for_replay=*/false); }

void Machine::BeginReplay(const Rules& rules) { vm_.Restart(rules, /*for_replay=*/true); }

void Machine::BeginCycle() { vm_.clock.BeginCycle(); }

void Machine::EndReplay() { vm_.clock.EndReplay(threads_); }

uint64_t Machine::Resolve(uint64_t bits, uint64_t size) const {
  return vm_.clock.witness().Resolve(bits, size == sizeof bits ? Number::kInt64 : Number::kInt32);
}

void Machine::Run(Runnable runnable, Chooser& chooser) {
  [[maybe_unused]] const Pending operation = threads_[runnable.slot].pending;
  vm_.Run(runnable, chooser);
  if (step_.failure || step_.ended_program) return;
  assert(KeptToItsKind(vm_, operation));
  assert(MemoryMatchesFingerprint(vm_));
  assert(StacksMatchRegisters(vm_));
}

Checkpoint Machine::Save() const { return vm_.Save(); }

void Machine::Restore(const Checkpoint& checkpoint) {
  vm_.Restore(checkpoint);
  assert(MemoryMatchesFingerprint(vm_));
  assert(StacksMatchRegisters(vm_));
}

Fingerprint Machine::fingerprint() const { return vm_.fingerprint(); }

std::span<const Effect> Machine::CompactEffects() {
  step_.effects.Compact();
  return step_.effects.all();
}

void Machine::ForgetLessons(const Rules& rules) { vm_.lessons.Reset(rules); }

uint64_t Machine::lesson_count() const { return vm_.lessons.count(); }

bool Machine::Refine(bool was_confirmed) {
  return vm_.clock.Refine(was_confirmed) || (!was_confirmed && vm_.atomics.Refine());
}

void Machine::ForgetRefinements() {
  vm_.clock.ForgetRefinements();
  vm_.atomics.ForgetRefinements();
}

const Dependencies& Machine::dependencies() const { return vm_.dependencies; }

void Machine::ForgetDependencies() { std::construct_at(&vm_.dependencies); }

}  // namespace poolproof
