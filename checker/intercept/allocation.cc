// malloc, new and their relatives. They are inlined, so that each caller gets its own lane.

#include <malloc.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <new>

#include "checker/intercept/intercept.h"

using poolproof::kernel::Allocate;
using std::align_val_t;
using std::nothrow_t;

extern "C" {

void* malloc(size_t size) noexcept { return Allocate(size, 1); }
void* aligned_alloc(size_t alignment, size_t size) noexcept { return Allocate(size, alignment); }
void* memalign(size_t alignment, size_t size) noexcept { return Allocate(size, alignment); }

int posix_memalign(void** block, size_t alignment, size_t size) noexcept {
  *block = Allocate(size, alignment);
  return *block != nullptr ? 0 : ENOMEM;
}

void* calloc(size_t count, size_t size) noexcept {
  size_t total = 0;
  void* const block = __builtin_mul_overflow(count, size, &total) ? nullptr : Allocate(total, 1);
  return block != nullptr ? __builtin_memset(block, 0, total) : nullptr;
}

void free(void* block) noexcept {
  if (block != nullptr) poolproof::kernel::Free(block);
}

void* realloc(void* block, size_t size) noexcept {
  void* const moved = Allocate(size, 1);
  if (moved == nullptr || block == nullptr) return moved;
  const size_t old_size = poolproof::kernel::BlockSize(block);
  __builtin_memcpy(moved, block, size < old_size ? size : old_size);
  free(block);
  return moved;
}

}  // extern "C"

void* operator new(size_t size, align_val_t alignment) {
  void* const block = Allocate(size, static_cast<size_t>(alignment));
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void* operator new(size_t size) { return operator new(size, align_val_t{1}); }
void* operator new[](size_t size) { return operator new(size); }
void* operator new[](size_t size, align_val_t alignment) { return operator new(size, alignment); }
void* operator new(size_t size, const nothrow_t&) noexcept { return malloc(size); }
void* operator new[](size_t size, const nothrow_t&) noexcept { return malloc(size); }

void* operator new(size_t size, align_val_t alignment, const nothrow_t&) noexcept {
  return Allocate(size, static_cast<size_t>(alignment));
}

void* operator new[](size_t size, align_val_t alignment, const nothrow_t& tag) noexcept {
  return operator new(size, alignment, tag);
}

// The other forms call these two, in case the program replaces them.
void operator delete(void* block) noexcept { free(block); }
void operator delete(void* block, align_val_t) noexcept { free(block); }

void operator delete(void* block, size_t) noexcept { operator delete(block); }
void operator delete(void* block, const nothrow_t&) noexcept { operator delete(block); }
void operator delete[](void* block) noexcept { operator delete(block); }
void operator delete[](void* block, size_t) noexcept { operator delete[](block); }
void operator delete[](void* block, const nothrow_t&) noexcept { operator delete[](block); }
void operator delete(void* block, size_t, align_val_t a) noexcept { operator delete(block, a); }
void operator delete[](void* block, align_val_t a) noexcept { operator delete(block, a); }
void operator delete[](void* block, size_t, align_val_t a) noexcept { operator delete[](block, a); }
