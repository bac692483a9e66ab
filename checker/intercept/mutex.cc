// Mutexes of every kind, and spin locks.

#include <pthread.h>

#include <cerrno>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {
namespace {

constexpr uint32_t kDestroyed = UINT32_MAX;

// `kind` is where glibc's static initialisers put it.
struct Mutex {
  uint32_t owner;
  uint32_t extra_depth;
  uint32_t unused[2];
  uint32_t kind;
};
static_assert(offsetof(Mutex, kind) == offsetof(pthread_mutex_t, __data.__kind));

bool Own(uint32_t* owner, Instant deadline) {
  if (!Take(Operation::kLock, owner, UINT32_MAX, deadline)) return false;
  SetOwner(owner, Self());
  return true;
}

void Disown(uint32_t* owner) {
  SetOwner(owner, 0);
  Release(owner);
}

int Lock(pthread_mutex_t* opaque, Instant deadline) {
  Mutex* const mutex = StateIn<Mutex>(opaque);
  if (Peek(&mutex->owner) == Self()) {
    const uint32_t kind = Peek(&mutex->kind);
    if (kind == PTHREAD_MUTEX_RECURSIVE) {
      Poke(&mutex->extra_depth, Peek(&mutex->extra_depth) + 1);
      return 0;
    }
    if (kind == PTHREAD_MUTEX_ERRORCHECK && deadline != kNoWait) return EDEADLK;
  }
  if (!Own(&mutex->owner, deadline)) return deadline == kNoWait ? EBUSY : ETIMEDOUT;
  if (Peek(&mutex->kind) == kDestroyed) Misuse("locking a mutex that has been destroyed", opaque);
  return 0;
}

uint32_t* OwnerOf(pthread_spinlock_t* lock) { return StateIn<uint32_t>(const_cast<int*>(lock)); }

}  // namespace

bool WaitUnlocked(const void* channel, pthread_mutex_t* opaque, Instant deadline) {
  uint32_t* const owner = &StateIn<Mutex>(opaque)->owner;
  if (Peek(owner) != Self()) Misuse("waiting with a mutex that the thread does not hold", opaque);
  Disown(owner);
  const bool in_time = Sleep(channel, owner, deadline);
  SetOwner(owner, Self());
  return in_time;
}

extern "C" {

int pthread_mutex_init(pthread_mutex_t* mutex, const pthread_mutexattr_t* attributes) noexcept {
  *mutex = {};
  if (attributes != nullptr) mutex->__data.__kind = attributes->__align;
  return 0;
}

int pthread_mutex_destroy(pthread_mutex_t* opaque) noexcept {
  Mutex* const mutex = StateIn<Mutex>(opaque);
  if (mutex->owner != 0) Misuse("destroying a mutex that is locked", opaque);
  mutex->kind = kDestroyed;
  return 0;
}

int pthread_mutex_lock(pthread_mutex_t* mutex) noexcept { return Lock(mutex, kForever); }
int pthread_mutex_trylock(pthread_mutex_t* mutex) noexcept { return Lock(mutex, kNoWait); }

int pthread_mutex_timedlock(pthread_mutex_t* mutex, const timespec* deadline) noexcept {
  return Lock(mutex, Nanoseconds(deadline));
}

int pthread_mutex_clocklock(pthread_mutex_t* mutex, clockid_t, const timespec* deadline) noexcept {
  return pthread_mutex_timedlock(mutex, deadline);
}

int pthread_mutex_unlock(pthread_mutex_t* opaque) noexcept {
  Mutex* const mutex = StateIn<Mutex>(opaque);
  if (Peek(&mutex->owner) != Self()) {
    if (Peek(&mutex->kind) == PTHREAD_MUTEX_ERRORCHECK) return EPERM;
    Misuse("unlocking a mutex that the thread does not hold", opaque);
  }
  if (const uint32_t depth = Peek(&mutex->extra_depth); depth > 0) {
    Poke(&mutex->extra_depth, depth - 1);
    return 0;
  }
  Give(Operation::kUnlock, &mutex->owner);
  Disown(&mutex->owner);
  return 0;
}

int pthread_mutexattr_init(pthread_mutexattr_t* attributes) noexcept {
  return pthread_mutexattr_settype(attributes, PTHREAD_MUTEX_DEFAULT);
}

int pthread_mutexattr_settype(pthread_mutexattr_t* attributes, int kind) noexcept {
  attributes->__align = kind;
  return 0;
}

int pthread_mutexattr_destroy(pthread_mutexattr_t*) noexcept { return 0; }

int pthread_spin_init(pthread_spinlock_t* lock, int) noexcept {
  *lock = 0;
  return 0;
}

int pthread_spin_destroy(pthread_spinlock_t* lock) noexcept {
  if (*lock != 0) Misuse("destroying a spin lock that is locked", OwnerOf(lock));
  return 0;
}

int pthread_spin_lock(pthread_spinlock_t* lock) noexcept {
  Own(OwnerOf(lock), kForever);
  return 0;
}

int pthread_spin_trylock(pthread_spinlock_t* lock) noexcept {
  return Own(OwnerOf(lock), kNoWait) ? 0 : EBUSY;
}

int pthread_spin_unlock(pthread_spinlock_t* lock) noexcept {
  if (Peek(OwnerOf(lock)) != Self())
    Misuse("unlocking a spin lock that the thread does not hold", OwnerOf(lock));
  Give(Operation::kUnlock, OwnerOf(lock));
  Disown(OwnerOf(lock));
  return 0;
}

}  // extern "C"
}  // namespace poolproof::intercept
