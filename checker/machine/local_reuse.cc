#include "checker/machine/local_reuse.h"

#include "checker/machine/vm.h"

namespace poolproof {

void NoteComparedLocals(Address left, Address right) {
  if (!LocalPlaces::Contains(left) || !LocalPlaces::Contains(right)) return;
  const Address first = LocalPlaces::StartOf(left);
  const Address second = LocalPlaces::StartOf(right);
  if (first == second || (Memory::Exists(first) && Memory::Exists(second))) return;
  Dependencies::Add(Vm::Get().dependencies.sizes_allocated_again, kSizeOfLocals);
  Dependencies::Add(Vm::Get().dependencies.remembered_sizes, kSizeOfLocals);
}

void NoteLocalAsNumber(Address address) {
  if (!LocalPlaces::Contains(address)) return;
  Dependencies::Add(Vm::Get().dependencies.remembered_sizes, kSizeOfLocals);
}

}  // namespace poolproof
