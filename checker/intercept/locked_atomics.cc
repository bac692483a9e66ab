// Atomics that the library implements with a lock: large ones, and shared_ptr's free functions.
// A large one orders only what it says, like any other. In format 1 it takes the lock.

#include <cstddef>
#include <cstring>
#include <memory>
#include <mutex>
#include <utility>

#include "checker/abi/hooks.h"
#include "checker/abi/kernel.h"

using namespace poolproof;
using kernel::ReplaysFormatOne;

namespace {

constinit std::mutex mutex;

Address At(void* pointer) { return reinterpret_cast<Address>(pointer); }

MemoryOrder Translate(int order) {
  switch (order) {
    case __ATOMIC_RELAXED:
      return MemoryOrder::kRelaxed;
    case __ATOMIC_CONSUME:
    case __ATOMIC_ACQUIRE:
      return MemoryOrder::kAcquire;
    case __ATOMIC_RELEASE:
      return MemoryOrder::kRelease;
    case __ATOMIC_ACQ_REL:
      return MemoryOrder::kAcquireRelease;
    default:
      return MemoryOrder::kSequential;
  }
}

void CopyLocked(void* to, const void* from, size_t size) {
  const std::lock_guard lock(mutex);
  std::memcpy(to, from, size);
}

}  // namespace

// Clang reserves the real names for its builtins.
extern "C" {
void Load(size_t size, void* atomic, void* result, int order) asm("__atomic_load");
void Store(size_t size, void* atomic, void* value, int order) asm("__atomic_store");
void Exchange(size_t size, void* atomic, void* value, void* result,
              int order) asm("__atomic_exchange");
bool CompareExchange(size_t size, void* atomic, void* expected, void* desired, int success,
                     int failure) asm("__atomic_compare_exchange");
bool IsLockFree(size_t size, void* atomic) asm("__atomic_is_lock_free");
}

void Load(size_t size, void* atomic, void* result, int order) {
  if (ReplaysFormatOne()) return CopyLocked(result, atomic, size);
  poolproof_atomic_move(At(atomic), size, Translate(order), 0, At(result));
}

void Store(size_t size, void* atomic, void* value, int order) {
  if (ReplaysFormatOne()) return CopyLocked(atomic, value, size);
  poolproof_atomic_move(At(atomic), size, Translate(order), At(value), 0);
}

void Exchange(size_t size, void* atomic, void* value, void* result, int order) {
  if (ReplaysFormatOne()) {
    const std::lock_guard lock(mutex);
    for (size_t i = 0; i < size; ++i) {
      static_cast<char*>(result)[i] =
          std::exchange(static_cast<char*>(atomic)[i], static_cast<char*>(value)[i]);
    }
    return;
  }
  poolproof_atomic_move(At(atomic), size, Translate(order), At(value), At(result));
}

// The library has no weak form.
bool CompareExchange(size_t size, void* atomic, void* expected, void* desired, int success,
                     int failure) {
  if (ReplaysFormatOne()) {
    const std::lock_guard lock(mutex);
    const bool equal = std::memcmp(atomic, expected, size) == 0;
    std::memcpy(equal ? atomic : expected, equal ? desired : atomic, size);
    return equal;
  }
  return poolproof_atomic_move_if_equal(At(atomic), size, Translate(success), Translate(failure),
                                        At(desired), At(expected)) != 0;
}

bool IsLockFree(size_t size, void*) { return size <= sizeof(void*); }

namespace std {

_Sp_locker::_Sp_locker(const void*) noexcept { ::mutex.lock(); }
_Sp_locker::_Sp_locker(const void*, const void*) noexcept { ::mutex.lock(); }
_Sp_locker::~_Sp_locker() { ::mutex.unlock(); }

}  // namespace std
