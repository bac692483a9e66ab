// malloc, new and their relatives. They are inlined, so that each caller gets its own lane.

#include <malloc.h>

#include <bit>
#include <cerrno>
#include <cstdlib>
#include <new>

#include "checker/intercept/library.h"

using namespace poolproof::intercept;
using std::align_val_t;
using std::nothrow_t;

// Whether the program has an allocation function of its own. The instrumenter defines this. If so,
// the forms call each other as [new.delete] says, and any of them may free any block.
extern "C" const bool poolproof_replaces_allocation;

namespace {

void* Malloc(size_t size, size_t alignment) {
  void* const block = AllocateWith(Allocator::kMalloc, size, alignment);
  if (block == nullptr) errno = ENOMEM;
  return block;
}

[[gnu::always_inline]] inline void* New(Allocator allocator, size_t size, align_val_t alignment) {
  void* const block = AllocateWith(poolproof_replaces_allocation ? Allocator::kMalloc : allocator,
                                   size, static_cast<size_t>(alignment));
  if (block == nullptr) std::__throw_bad_alloc();
  return block;
}

// In format 1, the nothrow forms made none of the operations of a replacement.
template <typename Throwing>
void* OrNull(size_t size, Throwing throwing) {
  if (poolproof_replaces_allocation && ReplaysFormatOne()) return malloc(size);
  try {
    return throwing();
  } catch (...) {
    return nullptr;
  }
}

constexpr align_val_t kOrdinary{1};

}  // namespace

extern "C" {

void* malloc(size_t size) noexcept { return Malloc(size, 1); }

void* memalign(size_t alignment, size_t size) noexcept {
  if (alignment <= SIZE_MAX / 2 + 1) return Malloc(size, std::bit_ceil(alignment));
  errno = EINVAL;
  return nullptr;
}

void* aligned_alloc(size_t alignment, size_t size) noexcept {
  if (std::has_single_bit(alignment)) return Malloc(size, alignment);
  errno = EINVAL;
  return nullptr;
}

int posix_memalign(void** out, size_t alignment, size_t size) noexcept {
  if (!std::has_single_bit(alignment) || alignment < sizeof(void*)) return EINVAL;
  void* const block = Malloc(size, alignment);
  if (block == nullptr) return ENOMEM;
  *out = block;
  return 0;
}

void* calloc(size_t count, size_t size) noexcept {
  size_t total = 0;
  void* const block = Malloc(__builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total, 1);
  return block != nullptr ? __builtin_memset(block, 0, total) : nullptr;
}

void free(void* block) noexcept { FreeWith(Allocator::kMalloc, block, kUnknownSize); }

void* realloc(void* block, size_t size) noexcept {
  if (block != nullptr && size == 0) {
    free(block);
    return nullptr;
  }
  void* const moved = Malloc(size, 1);
  if (moved == nullptr || block == nullptr) return moved;
  const size_t old_size = BlockSize(block);
  __builtin_memcpy(moved, block, size < old_size ? size : old_size);
  free(block);
  return moved;
}

void* reallocarray(void* block, size_t count, size_t size) noexcept {
  size_t total = 0;
  return realloc(block, __builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total);
}

}  // extern "C"

// set_new_handler is unsupported.
std::new_handler std::get_new_handler() noexcept { return nullptr; }

void* operator new(size_t size) { return New(Allocator::kNew, size, kOrdinary); }
void* operator new(size_t size, align_val_t a) { return New(Allocator::kNew, size, a); }

void* operator new[](size_t size) {
  if (poolproof_replaces_allocation) return operator new(size);
  return New(Allocator::kNewArray, size, kOrdinary);
}

void* operator new[](size_t size, align_val_t a) {
  if (poolproof_replaces_allocation) return operator new(size, a);
  return New(Allocator::kNewArray, size, a);
}

void* operator new(size_t size, const nothrow_t&) noexcept {
  return OrNull(size, [=] { return operator new(size); });
}

void* operator new[](size_t size, const nothrow_t&) noexcept {
  return OrNull(size, [=] { return operator new[](size); });
}

void* operator new(size_t size, align_val_t a, const nothrow_t&) noexcept {
  return OrNull(size, [=] { return operator new(size, a); });
}

void* operator new[](size_t size, align_val_t a, const nothrow_t&) noexcept {
  return OrNull(size, [=] { return operator new[](size, a); });
}

// `replaceable` is what this form calls if the program may have replaced that.
#define POOLPROOF_DELETE(allocator, size, replaceable) \
  poolproof_replaces_allocation ? (replaceable) : FreeWith(Allocator::allocator, block, size)

void operator delete(void* block) noexcept { POOLPROOF_DELETE(kNew, kUnknownSize, free(block)); }

void operator delete(void* block, align_val_t) noexcept {
  POOLPROOF_DELETE(kNew, kUnknownSize, free(block));
}

void operator delete(void* block, size_t size) noexcept {
  POOLPROOF_DELETE(kNew, size, operator delete(block));
}

void operator delete(void* block, size_t size, align_val_t a) noexcept {
  POOLPROOF_DELETE(kNew, size, operator delete(block, a));
}

void operator delete[](void* block) noexcept {
  POOLPROOF_DELETE(kNewArray, kUnknownSize, operator delete(block));
}

void operator delete[](void* block, align_val_t a) noexcept {
  POOLPROOF_DELETE(kNewArray, kUnknownSize, operator delete(block, a));
}

void operator delete[](void* block, size_t size) noexcept {
  POOLPROOF_DELETE(kNewArray, size, operator delete[](block));
}

void operator delete[](void* block, size_t size, align_val_t a) noexcept {
  POOLPROOF_DELETE(kNewArray, size, operator delete[](block, a));
}

void operator delete(void* block, const nothrow_t&) noexcept { operator delete(block); }
void operator delete[](void* block, const nothrow_t&) noexcept { operator delete[](block); }

void operator delete(void* block, align_val_t a, const nothrow_t&) noexcept {
  operator delete(block, a);
}

void operator delete[](void* block, align_val_t a, const nothrow_t&) noexcept {
  operator delete[](block, a);
}
