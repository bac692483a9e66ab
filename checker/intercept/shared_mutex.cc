// Reader-writer locks. A reader may overtake a waiting writer, as it does in glibc.

#include <pthread.h>

#include <cerrno>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {
namespace {

// One reader's unlock orders nothing for another reader, so readers release to their own address.
struct SharedMutex {
  uint32_t holders;  // The writer's id, or the number of readers times kReader.
  uint32_t readers_release;
};
constexpr uint32_t kReader = 1 << 16;
constexpr uint32_t kWriterBits = kReader - 1;

int Lock(pthread_rwlock_t* opaque, bool shared, Instant deadline) {
  SharedMutex* const mutex = StateIn<SharedMutex>(opaque);
  if (!Take(shared ? Operation::kLockShared : Operation::kLock, &mutex->holders,
            shared ? kWriterBits : UINT32_MAX, deadline)) {
    return deadline == kNoWait ? EBUSY : ETIMEDOUT;
  }
  if (!shared) Acquire(&mutex->readers_release);
  Poke(&mutex->holders, shared ? Peek(&mutex->holders) + kReader : Self());
  return 0;
}

}  // namespace

extern "C" {

int pthread_rwlock_init(pthread_rwlock_t* mutex, const pthread_rwlockattr_t*) noexcept {
  *mutex = {};
  return 0;
}

int pthread_rwlock_destroy(pthread_rwlock_t* mutex) noexcept {
  if (StateIn<SharedMutex>(mutex)->holders != 0) Misuse("destroying a mutex that is locked", mutex);
  return 0;
}

int pthread_rwlock_rdlock(pthread_rwlock_t* mutex) noexcept { return Lock(mutex, true, kForever); }
int pthread_rwlock_wrlock(pthread_rwlock_t* mutex) noexcept { return Lock(mutex, false, kForever); }

int pthread_rwlock_tryrdlock(pthread_rwlock_t* mutex) noexcept {
  return Lock(mutex, true, kNoWait);
}

int pthread_rwlock_trywrlock(pthread_rwlock_t* mutex) noexcept {
  return Lock(mutex, false, kNoWait);
}

int pthread_rwlock_timedrdlock(pthread_rwlock_t* mutex, const timespec* deadline) noexcept {
  return Lock(mutex, true, Nanoseconds(deadline));
}

int pthread_rwlock_timedwrlock(pthread_rwlock_t* mutex, const timespec* deadline) noexcept {
  return Lock(mutex, false, Nanoseconds(deadline));
}

int pthread_rwlock_clockrdlock(pthread_rwlock_t* mutex, clockid_t, const timespec* at) noexcept {
  return pthread_rwlock_timedrdlock(mutex, at);
}

int pthread_rwlock_clockwrlock(pthread_rwlock_t* mutex, clockid_t, const timespec* at) noexcept {
  return pthread_rwlock_timedwrlock(mutex, at);
}

int pthread_rwlock_unlock(pthread_rwlock_t* opaque) noexcept {
  SharedMutex* const mutex = StateIn<SharedMutex>(opaque);
  Give(Operation::kUnlock, &mutex->holders);
  const uint32_t holders = Peek(&mutex->holders);
  const bool shared = holders >= kReader;
  if (!shared && holders != Self())
    Misuse("unlocking a mutex that the thread does not hold", mutex);
  Poke(&mutex->holders, shared ? holders - kReader : 0);
  Release(shared ? &mutex->readers_release : &mutex->holders);
  return 0;
}

}  // extern "C"
}  // namespace poolproof::intercept
