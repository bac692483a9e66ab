// The hooks that take the place of the program's atomic instructions.

#include <optional>
#include <utility>

#include "checker/abi/hooks.h"
#include "checker/machine/vm.h"

namespace poolproof {
namespace {

Atomic AwaitAtomic(Operation operation, Address address, uint32_t size) {
  Vm& vm = Vm::Get();
  vm.Await(Mover::kNeither, {operation, address});
  vm.KeepAlive(address, size);
  return {address, size};
}

// Whatever makes the atomic exist may lie between here and the store's own place.
Atomic AwaitEarly(Operation operation, Address address, uint32_t size) {
  Vm& vm = Vm::Get();
  vm.Await(Mover::kNeither, {operation, address});
  if (!InArena(address) || !Memory::Exists(address, size)) vm.atomics.Abandon();
  vm.KeepAlive(address, size);
  return {address, size};
}

AtomicValue ReadOperand(Address address, uint32_t size) {
  Vm::Get().Access(Effect::kRead, address, size, kKeepAlive);
  if (InArena(address)) Vm::Get().step.Show({Event::Kind::kRead, Operation::kRead, address, size});
  return ValueAt(address, size);
}

void WriteOperand(Address address, uint32_t size, AtomicValue value) {
  Vm::Get().Access(Effect::kWrite, address, size, kKeepAlive);
  Vm::Get().step.Show({Event::Kind::kWrite, Operation::kWrite, address, size});
  PutValue(address, size, value);
}

// These pass from one hook to the next, with no pause between.
Atomics::Reading update_in_progress;
std::optional<uint32_t> early_update;   // Its id.
std::optional<AtomicValue> made_early;  // What the store that has been reached replaced.

bool CatchesUp(Address address, uint32_t size, AtomicValue value) {
  if (!std::exchange(made_early, std::nullopt)) return false;
  Vm::Get().KeepAlive(address, size);
  Vm::Get().atomics.CatchUp({address, size}, value);
  return true;
}

}  // namespace

AtomicValue poolproof_atomic_load(Address address, uint32_t size, MemoryOrder order) {
  if (!InArena(address)) return ValueAt(address, size);  // A constant, or a crash.
  return Vm::Get().atomics.Load(AwaitAtomic(Operation::kLoad, address, size), order);
}

void poolproof_atomic_store(Address address, uint32_t size, MemoryOrder order, AtomicValue value) {
  if (CatchesUp(address, size, value)) return;
  Vm::Get().atomics.Store(AwaitAtomic(Operation::kStore, address, size), value, order);
}

AtomicValue poolproof_atomic_begin_update(Address address, uint32_t size, MemoryOrder order) {
  if (made_early) return *made_early;
  update_in_progress =
      Vm::Get().atomics.ReadForUpdate(AwaitAtomic(Operation::kUpdate, address, size), order);
  return update_in_progress.value;
}

AtomicValue poolproof_atomic_begin_count(Address address, uint32_t size, MemoryOrder order) {
  if (made_early) return *made_early;
  update_in_progress = Vm::Get().atomics.ReadForUpdate(
      AwaitAtomic(Operation::kUpdate, address, size), order, /*only_counts=*/true);
  return update_in_progress.value;
}

void poolproof_atomic_end_update(Address address, uint32_t size, MemoryOrder order,
                                 AtomicValue value) {
  Atomics& atomics = Vm::Get().atomics;
  if (const std::optional<uint32_t> id = std::exchange(early_update, std::nullopt)) {
    atomics.StoreEarly(*id, {address, size}, update_in_progress, value, /*is_update=*/true);
  } else if (!CatchesUp(address, size, value)) {
    atomics.Update({address, size}, update_in_progress, value, order);
  }
}

AtomicValue poolproof_atomic_compared() { return update_in_progress.value; }

uint32_t poolproof_atomic_compare_exchange(AtomicValue expected, AtomicValue desired,
                                           Address address, uint32_t size, MemoryOrder success,
                                           MemoryOrder failure, uint32_t weak) {
  const bool stored =
      Vm::Get().atomics.CompareExchange(AwaitAtomic(Operation::kCompareExchange, address, size),
                                        expected, desired, success, failure, weak != 0);
  update_in_progress.value = expected;
  return stored ? 1 : 0;
}

// A fence commutes with everything, as the schedule does not decide the seq_cst order.
void poolproof_atomic_fence(MemoryOrder order) {
  Vm& vm = Vm::Get();
  vm.Await(Mover::kBoth, {Operation::kFence});
  vm.atomics.Fence(order);
  vm.step.Show({Event::Kind::kOperation, Operation::kFence});
}

void poolproof_atomic_move(Address address, uint32_t size, MemoryOrder order, Address desired,
                           Address old) {
  Atomics& atomics = Vm::Get().atomics;
  if (desired == 0) return WriteOperand(old, size, poolproof_atomic_load(address, size, order));
  const Atomic atomic =
      AwaitAtomic(old == 0 ? Operation::kStore : Operation::kUpdate, address, size);
  const AtomicValue value = ReadOperand(desired, size);
  if (old == 0) return atomics.Store(atomic, value, order);
  const Atomics::Reading reading = atomics.ReadForUpdate(atomic, order);
  atomics.Update(atomic, reading, value, order);
  WriteOperand(old, size, reading.value);
}

uint32_t poolproof_atomic_move_if_equal(Address address, uint32_t size, MemoryOrder success,
                                        MemoryOrder failure, Address desired, Address expected) {
  const Atomic atomic = AwaitAtomic(Operation::kCompareExchange, address, size);
  AtomicValue old = ReadOperand(expected, size);
  const bool stored = Vm::Get().atomics.CompareExchange(atomic, old, ReadOperand(desired, size),
                                                        success, failure, /*weak=*/false);
  if (!stored) WriteOperand(expected, size, old);
  return stored ? 1 : 0;
}

uint32_t poolproof_atomic_offer(uint32_t id, Address loaded) {
  return Vm::Get().atomics.OfferEarlyStore(id, loaded) ? 1 : 0;
}

void poolproof_atomic_require(uint32_t holds) {
  if (holds == 0) Vm::Get().atomics.Abandon();
}

void poolproof_store_early(uint32_t id, Address address, uint32_t size, AtomicValue value) {
  Atomics& atomics = Vm::Get().atomics;
  const Atomic atomic = AwaitEarly(Operation::kStore, address, size);
  const Atomics::Reading after = atomics.PlaceEarlyStore(atomic, /*is_update=*/false);
  atomics.StoreEarly(id, atomic, after, value, /*is_update=*/false);
}

AtomicValue poolproof_begin_early_update(uint32_t id, Address address, uint32_t size) {
  update_in_progress = Vm::Get().atomics.PlaceEarlyStore(
      AwaitEarly(Operation::kUpdate, address, size), /*is_update=*/true);
  early_update = id;
  return update_in_progress.value;
}

void poolproof_atomic_reach(uint32_t id, Address address) {
  made_early = Vm::Get().atomics.ReachStore(id, address);
}

}  // namespace poolproof
