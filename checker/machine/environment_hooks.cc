// Where the program learns something that depends on the computer that it runs on.

#include "checker/machine/kernel_support.h"
#include "checker/machine/local_reuse.h"

namespace poolproof {
namespace {

bool AreInDifferentBlocks(Address left, Address right) {
  return Heap::Contains(left) && Heap::Contains(right) &&
         Heap::StartOf(left) != Heap::StartOf(right);
}

void NoteRemembered(Address address) {
  Dependencies::Add(Vm::Get().dependencies.remembered_sizes,
                    Environment::SizeBit(Heap::BlockAt(address).size));
}

bool IsFreed(Address address) {
  return Heap::BlockAt(address).ever_used && !Heap::BlockAt(address).allocated;
}

}  // namespace

void poolproof_match_addresses(Address left, Address right) {
  NoteComparedLocals(Untagged(left), Untagged(right));
  if (!AreInDifferentBlocks(Untagged(left), Untagged(right))) return;
  if (!IsFreed(Untagged(left)) && !IsFreed(Untagged(right))) return;
  NoteRemembered(Untagged(left));
  NoteRemembered(Untagged(right));
}

int32_t poolproof_order_addresses(Address left, Address right) {
  Vm& vm = Vm::Get();
  if (AreInDifferentBlocks(left, right) && !vm.rules.fixed_addresses && vm.rules.format != 1) {
    poolproof_match_addresses(left, right);
    return vm.address_order.IsLower(Heap::StartOf(left), Heap::StartOf(right)) ? -1 : 1;
  }
  return left < right ? -1 : left == right ? 0 : 1;
}

void poolproof_address_as_number(Address address) {
  NoteLocalAsNumber(address);
  if (!Heap::Contains(address)) return;
  NoteRemembered(address);
  poolproof_compute_with_id();
}

void poolproof_read_thread_id() { Dependencies::Add(Vm::Get().dependencies.reads_thread_ids); }

void poolproof_compute_with_id() { Dependencies::Add(Vm::Get().dependencies.computes_with_ids); }

namespace kernel {

uint32_t CountCores() noexcept {
  Dependencies::Add(Vm::Get().dependencies.counts_cores);
  return Vm::Get().rules.environment.cores;
}

uint64_t PublicIdOf(ThreadId thread) noexcept { return Vm::Get().thread_ids.IdOf(thread - 1); }

ThreadId ThreadWithPublicId(uint64_t id) noexcept {
  for (const Slot slot : Vm::Get().threads.slots()) {
    if (Vm::Get().thread_ids.IdOf(slot) == id) return slot + 1;
  }
  return 0;
}

}  // namespace kernel
}  // namespace poolproof
