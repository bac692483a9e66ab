// The hooks for the program's plain accesses and local variables.

#include <algorithm>
#include <cstring>

#include "checker/abi/hooks.h"
#include "checker/machine/unset.h"
#include "checker/machine/vm.h"

namespace poolproof {
namespace {

[[gnu::noinline]] void ShowAccess(Effect::Kind kind, Address address, uint64_t size, Site site) {
  if (!InArena(address)) return;
  Event event = {Event::Kind::kWrite, Operation::kWrite, address, size};
  event.site = site;
  if (kind == Effect::kRead) {
    event.kind = Event::Kind::kRead;
    event.operation = Operation::kRead;
    if (size <= sizeof(uint64_t) && Memory::Exists(address, size)) {
      std::memcpy(&event.value.emplace(0), reinterpret_cast<const void*>(address), size);
    }
  }
  Vm::Get().step.Show(event);
}

[[gnu::always_inline]] inline void Access(Effect::Kind kind, Address address, uint64_t size,
                                          Site site) {
  Vm& vm = Vm::Get();
  // A failure is then placed at this instruction rather than at the function's last call.
  const_cast<Frame*>(poolproof_frame)->site = site;
  vm.Access(kind, address, size, AccessorOf(site, poolproof_frame->context));
  if (vm.step.observer != nullptr) [[unlikely]] {
    ShowAccess(kind, address, size, site);
  }
}

}  // namespace

uint64_t poolproof_read(Address address, uint64_t size, Site site, Purpose purpose) {
  Access(Effect::kRead, address, size, site);
  const uint64_t shadow = InArena(address) ? Memory::Shadow(address, size) : 0;
  if (shadow != 0 && purpose != Purpose::kCopy) [[unlikely]] {
    if (purpose != Purpose::kMember || Memory::HasEnded(address)) FailOnUnset(address, purpose);
  }
  return shadow;
}

void poolproof_write(Address address, uint64_t size, Site site, uint64_t shadow, Address source) {
  if (size != 0) Access(Effect::kWrite, address, size, site);
  if (shadow == 0 || !InArena(address)) return;
  Memory::Unset(address, shadow);
  if (Vm::Get().step.observer != nullptr) NoteSource(address, size, source);
}

void poolproof_copy(Address to, Address from, uint64_t size, Site site) {
  if (size == 0) return;
  Vm& vm = Vm::Get();
  const_cast<Frame*>(poolproof_frame)->site = site;
  vm.CheckExists(Effect::kWrite, to, size);
  if (!InArena(to)) {
    Access(Effect::kRead, from, size, site);
    std::memmove(reinterpret_cast<void*>(to), reinterpret_cast<const void*>(from), size);
    return;
  }
  vm.CheckExists(Effect::kRead, from, size);
  if (InArena(from)) vm.step.effects.Add(Effect::kRead, from, size);
  vm.step.effects.Add(Effect::kWrite, to, size);
  if (vm.step.observer != nullptr) {
    ShowAccess(Effect::kRead, from, size, site);
    ShowAccess(Effect::kWrite, to, size, site);
  }
  vm.memory.Copy(to, from, size, AccessorOf(site, poolproof_frame->context));
  if (vm.step.observer != nullptr) NoteSource(to, size, from);
}

void poolproof_create(Address address, uint64_t size, Site site) {
  Vm& vm = Vm::Get();
  if (const uint64_t depth = std::max(size, address + size - poolproof_thread_locals);
      depth > vm.threads.stack_limit()) {
    const_cast<Frame*>(poolproof_frame)->site = site;
    vm.threads.OverflowStack(depth);
  }
  vm.CreateObject(address, size, site);
  if (vm.step.observer != nullptr) NoteSource(address, size, 0);
}

void poolproof_end(Address address, uint64_t size, Site site) {
  Vm& vm = Vm::Get();
  const_cast<Frame*>(poolproof_frame)->site = site;
  // A destructor may have freed its own object.
  if (!InArena(address) ||
      !vm.memory.End(address, size, AccessorOf(site, poolproof_frame->context))) {
    return;
  }
  if (const Address lock = vm.held_locks.FindIn(address, size)) {
    vm.threads.Fail({Verdict::kMisuse, "destroying a mutex that is locked", lock});
  }
  vm.step.effects.Add(Effect::kWrite, address, size);
  vm.step.Show({Event::Kind::kEnd, Operation::kDestroy, address, size});
}

void poolproof_destroy(Address address, uint64_t size, Site site) {
  const_cast<Frame*>(poolproof_frame)->site = site;
  Vm::Get().DestroyObject(address, size);
}

}  // namespace poolproof
