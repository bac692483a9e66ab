// Mutexes of every kind, and spin locks.

#include <pthread.h>

#include <cerrno>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {
namespace {

// `kind` is where glibc's static initialisers put it.
struct Mutex {
  uint32_t owner;
  uint32_t extra_depth;
  uint32_t unused[2];
  uint32_t kind;
};
static_assert(offsetof(Mutex, kind) == offsetof(pthread_mutex_t, __data.__kind));

// The standard's mutexes have a mark in their kind, so they are neither of these.
bool ReportsErrors(uint32_t kind) {
  return kind == PTHREAD_MUTEX_ERRORCHECK || kind == PTHREAD_MUTEX_RECURSIVE;
}

void Own(Mutex* mutex) {
  const uint32_t kind = Peek(&mutex->kind);
  if (kind == kDestroyed) Misuse("locking a mutex that has been destroyed", mutex);
  OwnMutex(&mutex->owner, RulesOf(kind));
}

int Lock(pthread_mutex_t* opaque, Instant deadline) {
  Mutex* const mutex = StateIn<Mutex>(opaque);
  if (Peek(&mutex->owner) == Self()) {
    const uint32_t kind = Peek(&mutex->kind);
    if ((kind & ~POOLPROOF_STANDARD_LOCK) == PTHREAD_MUTEX_RECURSIVE) {
      Poke(&mutex->extra_depth, Peek(&mutex->extra_depth) + 1);
      return 0;
    }
    if (kind == PTHREAD_MUTEX_ERRORCHECK && deadline != kNoWait) return EDEADLK;
    // With no deadline it blocks, and the deadlock says more.
    if (RulesOf(kind) == LockRules::kStandard && deadline != kForever) {
      Forbid("trying to lock a mutex that the thread already holds", mutex);
    }
  }
  if (!Take(Operation::kLock, &mutex->owner, UINT32_MAX, deadline)) {
    return deadline == kNoWait ? EBUSY : ETIMEDOUT;
  }
  Own(mutex);
  return 0;
}

uint32_t* OwnerOf(pthread_spinlock_t* lock) { return StateIn<uint32_t>(const_cast<int*>(lock)); }

int Spin(pthread_spinlock_t* lock, Instant deadline) {
  if (!Take(Operation::kLock, OwnerOf(lock), UINT32_MAX, deadline)) return EBUSY;
  OwnMutex(OwnerOf(lock), LockRules::kPosix);
  return 0;
}

}  // namespace

int WaitUnlocked(const void* channel, pthread_mutex_t* opaque, Instant deadline) {
  Mutex* const mutex = StateIn<Mutex>(opaque);
  if (Peek(&mutex->owner) != Self()) {
    if (ReportsErrors(Peek(&mutex->kind))) return EPERM;
    Misuse("waiting with a mutex that the thread does not hold", mutex);
  }
  if (HasSleeperWithAnotherLock(channel, &mutex->owner)) {
    Forbid("waiting on a condition variable that a thread waits on with another mutex", channel);
  }
  // A wait undoes just one lock of a recursive mutex.
  if (Peek(&mutex->extra_depth) > 0 && !ReplaysFormatOne()) {
    return Sleep(channel, nullptr, deadline) ? 0 : ETIMEDOUT;
  }
  DisownMutex(&mutex->owner);
  const bool in_time = Sleep(channel, &mutex->owner, deadline);
  Own(mutex);
  return in_time ? 0 : ETIMEDOUT;
}

extern "C" {

int pthread_mutex_init(pthread_mutex_t* mutex, const pthread_mutexattr_t* attributes) noexcept {
  if (IsHeld(mutex)) Forbid("initialising a mutex that is locked", mutex);
  *mutex = {};
  if (attributes != nullptr) pthread_mutexattr_gettype(attributes, &mutex->__data.__kind);
  return 0;
}

int pthread_mutex_destroy(pthread_mutex_t* opaque) noexcept {
  Mutex* const mutex = StateIn<Mutex>(opaque);
  if (mutex->owner != 0) Misuse("destroying a mutex that is locked", mutex);
  if (mutex->kind == kDestroyed) Forbid("destroying a mutex that has been destroyed", mutex);
  mutex->kind = kDestroyed;
  return 0;
}

int pthread_mutex_lock(pthread_mutex_t* mutex) noexcept { return Lock(mutex, kForever); }
int pthread_mutex_trylock(pthread_mutex_t* mutex) noexcept { return Lock(mutex, kNoWait); }

// glibc looks at the deadline only if it has to wait.
int pthread_mutex_timedlock(pthread_mutex_t* mutex, const timespec* deadline) noexcept {
  if (IsValid(deadline)) return Lock(mutex, Nanoseconds(deadline));
  const int error = Lock(mutex, Nanoseconds(0, 0));
  return error == ETIMEDOUT ? EINVAL : error;
}

int pthread_mutex_clocklock(pthread_mutex_t* mutex, clockid_t clock,
                            const timespec* deadline) noexcept {
  return CanWaitBy(clock) ? pthread_mutex_timedlock(mutex, deadline) : EINVAL;
}

int pthread_mutex_unlock(pthread_mutex_t* opaque) noexcept {
  Mutex* const mutex = StateIn<Mutex>(opaque);
  if (Peek(&mutex->owner) != Self()) {
    if (ReportsErrors(Peek(&mutex->kind))) return EPERM;
    Misuse("unlocking a mutex that the thread does not hold", mutex);
  }
  if (const uint32_t depth = Peek(&mutex->extra_depth); depth > 0) {
    Poke(&mutex->extra_depth, depth - 1);
    return 0;
  }
  Give(Operation::kUnlock, &mutex->owner);
  DisownMutex(&mutex->owner);
  return 0;
}

int pthread_spin_init(pthread_spinlock_t* lock, int) noexcept {
  if (IsHeld(OwnerOf(lock))) Forbid("initialising a spin lock that is locked", OwnerOf(lock));
  *lock = 0;
  return 0;
}

int pthread_spin_destroy(pthread_spinlock_t* lock) noexcept {
  if (*lock != 0) Misuse("destroying a spin lock that is locked", OwnerOf(lock));
  return 0;
}

int pthread_spin_lock(pthread_spinlock_t* lock) noexcept { return Spin(lock, kForever); }
int pthread_spin_trylock(pthread_spinlock_t* lock) noexcept { return Spin(lock, kNoWait); }

int pthread_spin_unlock(pthread_spinlock_t* lock) noexcept {
  if (Peek(OwnerOf(lock)) != Self())
    Misuse("unlocking a spin lock that the thread does not hold", OwnerOf(lock));
  Give(Operation::kUnlock, OwnerOf(lock));
  DisownMutex(OwnerOf(lock));
  return 0;
}

}  // extern "C"
}  // namespace poolproof::intercept
