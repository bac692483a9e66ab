// The program's blocks, and the state that primitives keep in its memory.

#include <cstring>

#include "checker/machine/kernel_support.h"
#include "checker/machine/unset.h"

namespace poolproof::kernel {

uint64_t PeekBytes(const void* address, size_t size) noexcept {
  Vm::Get().KeepAlive(AddressOf(address), size);
  CheckSet(AddressOf(address), size, Purpose::kPrimitive);
  Vm::Get().step.effects.Add(Effect::kAtomicRead, AddressOf(address), size);
  Vm::Get().step.Show({Event::Kind::kAtomicRead, Operation::kInternal, AddressOf(address), size});
  if (size == sizeof(uint32_t)) return *static_cast<const uint32_t*>(address);
  uint64_t value = 0;
  std::memcpy(&value, address, size);
  return value;
}

void PokeBytes(void* address, size_t size, uint64_t value) noexcept {
  Vm::Get().Access(Effect::kAtomicWrite, AddressOf(address), size, kKeepAlive);
  Vm::Get().step.Show({Event::Kind::kAtomicWrite, Operation::kInternal, AddressOf(address), size});
  if (size == sizeof(uint32_t)) {
    *static_cast<uint32_t*>(address) = value;
  } else {
    std::memcpy(address, &value, size);
  }
}

void Acquire(const void* object) noexcept {
  Vm::Get().atomics.Flow(SelfAgent(), ObjectAgent(AddressOf(object)));
}

void Release(const void* object) noexcept {
  Vm::Get().atomics.Flow(ObjectAgent(AddressOf(object)), SelfAgent());
}

bool LastLoadWasStale() noexcept { return Vm::Get().atomics.last_load_was_stale(); }

void* Allocate(size_t size, size_t alignment) noexcept {
  return reinterpret_cast<void*>(Vm::Get().Allocate(size, alignment));
}

void Free(void* block) noexcept { Vm::Get().Free(AddressOf(block)); }

size_t BlockSize(const void* block) noexcept {
  return Heap::Contains(AddressOf(block)) ? Heap::BlockAt(AddressOf(block)).size : 0;
}

}  // namespace poolproof::kernel
