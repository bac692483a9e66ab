// What the instrumenter makes the program call in place of its own instructions.

#include <algorithm>
#include <cstring>
#include <span>

#include "checker/machine/machine.h"
#include "checker/machine/program.h"

namespace poolproof {
namespace {

[[gnu::noinline]] void ShowAccess(Effect::Kind kind, Address address, uint64_t size, Site site) {
  if (!InArena(address)) return;
  Event event = {Event::Kind::kWrite, "write", address, size};
  event.site = site;
  if (kind == Effect::kRead) {
    event.kind = Event::Kind::kRead;
    event.verb = "read";
    if (size <= sizeof(uint64_t) && Memory::Exists(address, size)) {
      std::memcpy(&event.value.emplace(0), reinterpret_cast<const void*>(address), size);
    }
  }
  Machine::Get().step.Show(event);
}

[[gnu::always_inline]] inline void Access(Effect::Kind kind, Address address, uint64_t size,
                                          Site site) {
  Machine& machine = Machine::Get();
  // A failure is then placed at this instruction rather than at the function's last call.
  const_cast<Frame*>(poolproof_frame)->site = site;
  machine.Access(kind, address, size, AccessorOf(site, poolproof_frame->context));
  if (machine.step.observer != nullptr) [[unlikely]] {
    ShowAccess(kind, address, size, site);
  }
}

Atomic AwaitAtomic(const char* verb, Address address, uint32_t size) {
  Machine& machine = Machine::Get();
  machine.Await(Mover::kNeither, {verb, address});
  machine.KeepAlive(address, size);
  return {address, size};
}

Atomics::Reading update_in_progress;

}  // namespace

extern "C" {

void poolproof_read(Address address, uint64_t size, Site site) {
  if (size != 0) Access(Effect::kRead, address, size, site);
}

void poolproof_write(Address address, uint64_t size, Site site) {
  if (size != 0) Access(Effect::kWrite, address, size, site);
}

void poolproof_copy(Address to, Address from, uint64_t size, Site site) {
  if (size == 0) return;
  Machine& machine = Machine::Get();
  const_cast<Frame*>(poolproof_frame)->site = site;
  machine.CheckExists(Effect::kWrite, to, size);
  if (!InArena(to)) {
    poolproof_read(from, size, site);
    std::memmove(reinterpret_cast<void*>(to), reinterpret_cast<const void*>(from), size);
    return;
  }
  machine.CheckExists(Effect::kRead, from, size);
  if (InArena(from)) machine.step.effects.Add(Effect::kRead, from, size);
  machine.step.effects.Add(Effect::kWrite, to, size);
  if (machine.step.observer != nullptr) {
    ShowAccess(Effect::kRead, from, size, site);
    ShowAccess(Effect::kWrite, to, size, site);
  }
  machine.memory.Copy(to, from, size, AccessorOf(site, poolproof_frame->context));
}

void poolproof_create(Address address, uint64_t size, Site site) {
  Machine& machine = Machine::Get();
  if (size > kStackSize || address + size - poolproof_thread_locals > kStackSize) {
    const_cast<Frame*>(poolproof_frame)->site = site;
    machine.threads.Fail({Verdict::kCrash, "stack overflow"});
  }
  machine.CreateObject(address, size, site);
}

void poolproof_destroy(Address address, uint64_t size, Site site) {
  const_cast<Frame*>(poolproof_frame)->site = site;
  Machine::Get().DestroyObject(address, size);
}

void poolproof_refuel() { Machine::Get().threads.Refuel(); }

void poolproof_unsupported(const char* what) {
  Machine::Get().library_calls.Abandon();
  Machine::Get().threads.Fail({Verdict::kUnsupported, what});
}

void poolproof_unwind(void* exception) { poolproof_exception = exception; }

void poolproof_enter_library(const Address* arguments, uint64_t count, uint64_t reads) {
  Machine& machine = Machine::Get();
  for (const Address argument : std::span(arguments, count)) {
    if (Heap::Contains(argument) && !Heap::BlockAt(argument).allocated) {
      machine.CheckExists(Effect::kRead, argument, 1);
    }
    // How far the call reads is unknown, so only the first byte counts.
    if (reads != 0 && InArena(argument) && Memory::Exists(argument)) {
      machine.Access(Effect::kRead, argument, 1, kKeepAlive);
      machine.step.Show({Event::Kind::kRead, "read", argument, 1});
    }
  }
  machine.library_calls.Enter({arguments, count});
}

void poolproof_leave_library() {
  Machine& machine = Machine::Get();
  machine.library_calls.Leave();
  if (poolproof_exception == nullptr) return;
  machine.library_calls.Abandon();
  machine.threads.Fail({Verdict::kUnsupported, "an exception thrown through a compiled library"});
}

AtomicValue poolproof_atomic_load(Address address, uint32_t size, MemoryOrder order) {
  if (!InArena(address)) {  // A constant, or a crash.
    AtomicValue value = 0;
    std::memcpy(&value, reinterpret_cast<const void*>(address), size);
    return value;
  }
  return Machine::Get().atomics.Load(AwaitAtomic("load", address, size), order);
}

void poolproof_atomic_store(Address address, uint32_t size, MemoryOrder order, AtomicValue value) {
  Machine::Get().atomics.Store(AwaitAtomic("store", address, size), value, order);
}

AtomicValue poolproof_atomic_begin_update(Address address, uint32_t size, MemoryOrder order) {
  update_in_progress =
      Machine::Get().atomics.ReadForUpdate(AwaitAtomic("update", address, size), order);
  return update_in_progress.value;
}

void poolproof_atomic_end_update(Address address, uint32_t size, MemoryOrder order,
                                 AtomicValue value) {
  Machine::Get().atomics.Update({address, size}, update_in_progress, value, order);
}

// What the last compare-exchange read.
AtomicValue poolproof_atomic_compared() { return update_in_progress.value; }

uint32_t poolproof_atomic_compare_exchange(AtomicValue expected, AtomicValue desired,
                                           Address address, uint32_t size, MemoryOrder success,
                                           MemoryOrder failure, uint32_t weak) {
  const bool stored =
      Machine::Get().atomics.CompareExchange(AwaitAtomic("compare-exchange", address, size),
                                             expected, desired, success, failure, weak != 0);
  update_in_progress.value = expected;
  return stored ? 1 : 0;
}

void poolproof_atomic_fence(MemoryOrder order) {
  Machine& machine = Machine::Get();
  machine.Await(order == MemoryOrder::kSequential ? Mover::kNeither : Mover::kBoth, {"fence"});
  machine.atomics.Fence(order);
  machine.step.Show({Event::Kind::kOperation, "fence"});
}

}  // extern "C"
}  // namespace poolproof
