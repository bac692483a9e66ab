// The hooks for the program's plain accesses and local variables.

#include <algorithm>
#include <cstring>

#include "checker/abi/hooks.h"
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

void poolproof_read(Address address, uint64_t size, Site site) {
  if (size != 0) Access(Effect::kRead, address, size, site);
}

void poolproof_write(Address address, uint64_t size, Site site) {
  if (size != 0) Access(Effect::kWrite, address, size, site);
}

void poolproof_copy(Address to, Address from, uint64_t size, Site site) {
  if (size == 0) return;
  Vm& vm = Vm::Get();
  const_cast<Frame*>(poolproof_frame)->site = site;
  vm.CheckExists(Effect::kWrite, to, size);
  if (!InArena(to)) {
    poolproof_read(from, size, site);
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
}

void poolproof_create(Address address, uint64_t size, Site site) {
  Vm& vm = Vm::Get();
  if (const uint64_t depth = std::max(size, address + size - poolproof_thread_locals);
      depth > vm.threads.stack_limit()) {
    const_cast<Frame*>(poolproof_frame)->site = site;
    vm.threads.OverflowStack(depth);
  }
  vm.CreateObject(address, size, site);
}

void poolproof_destroy(Address address, uint64_t size, Site site) {
  const_cast<Frame*>(poolproof_frame)->site = site;
  Vm::Get().DestroyObject(address, size);
}

}  // namespace poolproof
