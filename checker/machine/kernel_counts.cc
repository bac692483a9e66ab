// The counts that the real library keeps in atomics, and lets the program read by a relaxed load.

#include "checker/machine/kernel_support.h"

namespace poolproof::kernel {

uint32_t AddToCount(uint32_t* count, int32_t change, MemoryOrder order) noexcept {
  Vm& vm = Vm::Get();
  const Atomic atomic = {AddressOf(count), sizeof *count, /*is_internal=*/true};
  const uint32_t sum = Peek(count) + change;
  vm.atomics.Update(atomic, vm.atomics.ReadForUpdate(atomic, order), sum, order);
  return sum;
}

uint32_t ReadCount(Operation operation, const uint32_t* count) noexcept {
  Vm& vm = Vm::Get();
  const Atomic atomic = {AddressOf(count), sizeof *count};
  Watch(count);
  Interact(operation, count);
  if (ReplaysFormatOne()) return Peek(count);
  vm.KeepAlive(atomic.address, atomic.size);
  return static_cast<uint32_t>(vm.atomics.Load(atomic, MemoryOrder::kRelaxed));
}

}  // namespace poolproof::kernel
