// Checks that a block is given back in the way that it was got.

#include <fmt/format.h>

#include "checker/abi/library.h"
#include "checker/machine/kernel_support.h"

namespace poolproof::kernel {
namespace {

[[noreturn, gnu::cold]] void FailToFree(Allocator allocator, Address address, size_t size) {
  constexpr const char* kAllocating[] = {"malloc", "new", "new[]"};
  constexpr const char* kFreeing[] = {"free", "delete", "delete[]"};
  const Heap::Block& block = Heap::BlockAt(address);
  const auto used = static_cast<uint32_t>(allocator);
  Vm::Get().threads.Fail(
      {Verdict::kMisuse,
       used != block.allocator
           ? fmt::format("{} of a block from {}", kFreeing[used], kAllocating[block.allocator])
           : fmt::format("deleting a block of {} bytes as one of {}, as through a base class with "
                         "no virtual destructor",
                         block.size, size),
       address});
}

}  // namespace

void* AllocateWith(Allocator allocator, size_t size, size_t alignment) noexcept {
  void* const block = Allocate(size, alignment);
  if (block == nullptr) return nullptr;
  Heap::Block& record = Heap::BlockAt(AddressOf(block));
  const auto wanted = static_cast<uint32_t>(allocator);
  if (record.allocator != wanted) Vm::Get().journal.Edit(record).allocator = wanted;
  return block;
}

void FreeWith(Allocator allocator, void* block, size_t size) noexcept {
  if (block == nullptr) return;
  const Address address = AddressOf(block);
  if (Heap::Contains(address) && Heap::StartOf(address) == address) {
    const Heap::Block& record = Heap::BlockAt(address);
    const bool matches = record.allocator == static_cast<uint32_t>(allocator) &&
                         (size == kUnknownSize || size == record.size);
    if (record.allocated && !matches) FailToFree(allocator, address, size);
  }
  Free(block);
}

}  // namespace poolproof::kernel
