// Atomics that the library implements with a lock: large ones, and shared_ptr's free functions.

#include <cstddef>
#include <cstring>
#include <memory>
#include <mutex>
#include <utility>

namespace {

constinit std::mutex mutex;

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

void Load(size_t size, void* atomic, void* result, int) {
  const std::lock_guard lock(mutex);
  std::memcpy(result, atomic, size);
}

void Store(size_t size, void* atomic, void* value, int order) { Load(size, value, atomic, order); }

void Exchange(size_t size, void* atomic, void* value, void* result, int) {
  const std::lock_guard lock(mutex);
  for (size_t i = 0; i < size; ++i) {
    static_cast<char*>(result)[i] =
        std::exchange(static_cast<char*>(atomic)[i], static_cast<char*>(value)[i]);
  }
}

bool CompareExchange(size_t size, void* atomic, void* expected, void* desired, int, int) {
  const std::lock_guard lock(mutex);
  bool equal = true;
  for (size_t i = 0; i < size; ++i) {
    int change = static_cast<char*>(atomic)[i] ^ static_cast<char*>(expected)[i];
    asm("" : "+r"(change));  // Padding may be unset, but what assembly yields is set.
    equal &= change == 0;
  }
  std::memcpy(equal ? atomic : expected, equal ? desired : atomic, size);
  return equal;
}

bool IsLockFree(size_t size, void*) { return size <= sizeof(void*); }

namespace std {

_Sp_locker::_Sp_locker(const void*) noexcept { ::mutex.lock(); }
_Sp_locker::_Sp_locker(const void*, const void*) noexcept { ::mutex.lock(); }
_Sp_locker::~_Sp_locker() { ::mutex.unlock(); }

}  // namespace std
