// The hooks that take the place of the program's atomic instructions.

#include <cstring>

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

Atomics::Reading update_in_progress;

}  // namespace

AtomicValue poolproof_atomic_load(Address address, uint32_t size, MemoryOrder order) {
  if (!InArena(address)) {  // A constant, or a crash.
    AtomicValue value = 0;
    std::memcpy(&value, reinterpret_cast<const void*>(address), size);
    return value;
  }
  return Vm::Get().atomics.Load(AwaitAtomic(Operation::kLoad, address, size), order);
}

void poolproof_atomic_store(Address address, uint32_t size, MemoryOrder order, AtomicValue value) {
  Vm::Get().atomics.Store(AwaitAtomic(Operation::kStore, address, size), value, order);
}

AtomicValue poolproof_atomic_begin_update(Address address, uint32_t size, MemoryOrder order) {
  update_in_progress =
      Vm::Get().atomics.ReadForUpdate(AwaitAtomic(Operation::kUpdate, address, size), order);
  return update_in_progress.value;
}

void poolproof_atomic_end_update(Address address, uint32_t size, MemoryOrder order,
                                 AtomicValue value) {
  Vm::Get().atomics.Update({address, size}, update_in_progress, value, order);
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

void poolproof_atomic_fence(MemoryOrder order) {
  Vm& vm = Vm::Get();
  vm.Await(order == MemoryOrder::kSequential ? Mover::kNeither : Mover::kBoth, {Operation::kFence});
  vm.atomics.Fence(order);
  vm.step.Show({Event::Kind::kOperation, Operation::kFence});
}

}  // namespace poolproof
