// Reader-writer locks. As in glibc, a reader may overtake a waiting writer unless the lock is of
// the kind that forbids recursive readers.

#include <pthread.h>

#include <cerrno>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {
namespace {

// One reader's unlock orders nothing for another reader, so readers release to their own address.
// `kind` is where glibc's static initialisers put it.
struct SharedMutex {
  uint32_t holders;  // The writer's id, plus counts of kWaitingWriter and of kReader.
  uint32_t readers_release;
  uint32_t unused[10];
  uint32_t kind;
};
static_assert(offsetof(SharedMutex, kind) == offsetof(pthread_rwlock_t, __data.__flags));

constexpr uint32_t kWaitingWriter = 1 << 9;
constexpr uint32_t kReader = 1 << 16;
constexpr uint32_t kWriterBits = kWaitingWriter - 1;
constexpr uint32_t kKeepReadersOut = kReader - 1;
constexpr uint32_t kKeepWritersOut = ~kKeepReadersOut | kWriterBits;

void Add(SharedMutex* mutex, uint32_t change) {
  Poke(&mutex->holders, Peek(&mutex->holders) + change);
}

uint32_t KindOf(const SharedMutex* mutex) {
  const uint32_t kind = Peek(&mutex->kind);
  if (kind == kDestroyed) Forbid("locking a mutex that has been destroyed", mutex);
  return kind;
}

bool PrefersWriters(uint32_t kind) {
  return kind == PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP && !ReplaysFormatOne();
}

bool TakeToRead(SharedMutex* mutex, uint32_t kind, Instant deadline) {
  if (!Take(Operation::kLockShared, &mutex->holders, kKeepReadersOut, deadline)) return false;
  if (PrefersWriters(kind)) Share();  // A writer that begins to wait would have kept it out.
  Add(mutex, kReader);
  return true;
}

bool TakeToWrite(SharedMutex* mutex, uint32_t kind, Instant deadline) {
  const bool queues = deadline != kNoWait && PrefersWriters(kind);
  if (queues) {
    Interact(Operation::kLock, mutex);
    Add(mutex, kWaitingWriter);
  }
  const bool taken = Take(Operation::kLock, &mutex->holders, kKeepWritersOut, deadline);
  if (queues) Add(mutex, -kWaitingWriter);
  if (!taken) return false;
  Acquire(&mutex->readers_release);
  Add(mutex, Self());
  return true;
}

int Lock(pthread_rwlock_t* opaque, Holding wanted, Instant deadline) {
  SharedMutex* const mutex = StateIn<SharedMutex>(opaque);
  const uint32_t kind = KindOf(mutex);
  const Holding held = HoldingOf(mutex);
  if (RulesOf(kind) == LockRules::kPosix) {
    if (held == Holding::kExclusive && deadline != kNoWait) return EDEADLK;
  } else if (held != Holding::kNot) {
    // If it blocks for ever, the deadlock says more.
    const bool reads_twice = held == Holding::kShared && wanted == Holding::kShared;
    if (reads_twice || deadline != kForever) {
      Misuse("locking a mutex that the thread already holds", mutex);
    }
  }
  if (!(wanted == Holding::kShared ? TakeToRead : TakeToWrite)(mutex, kind, deadline)) {
    return deadline == kNoWait ? EBUSY : ETIMEDOUT;
  }
  BeginHolding(mutex, wanted, RulesOf(KindOf(mutex)));
  return 0;
}

int LockBy(pthread_rwlock_t* mutex, Holding wanted, clockid_t clock, const timespec* deadline) {
  if (!CanWaitBy(clock) || !IsValid(deadline)) return EINVAL;
  return Lock(mutex, wanted, Nanoseconds(deadline));
}

}  // namespace

// libstdc++ has one call for both, which the standard keeps apart.
void UnlockExclusive(pthread_rwlock_t* mutex) asm("_ZNSt22__shared_mutex_pthread6unlockEv");
void UnlockShared(pthread_rwlock_t* mutex) asm("_ZNSt22__shared_mutex_pthread13unlock_sharedEv");

void UnlockExclusive(pthread_rwlock_t* mutex) {
  if (HoldingOf(mutex) == Holding::kShared) Misuse("unlock() of a shared hold", mutex);
  pthread_rwlock_unlock(mutex);
}

void UnlockShared(pthread_rwlock_t* mutex) {
  if (HoldingOf(mutex) == Holding::kExclusive) {
    Misuse("unlock_shared() of an exclusive hold", mutex);
  }
  pthread_rwlock_unlock(mutex);
}

extern "C" {

int pthread_rwlock_init(pthread_rwlock_t* mutex, const pthread_rwlockattr_t* attributes) noexcept {
  if (IsHeld(mutex)) Misuse("initialising a mutex that is locked", mutex);
  int kind = PTHREAD_RWLOCK_DEFAULT_NP;
  if (attributes != nullptr) pthread_rwlockattr_getkind_np(attributes, &kind);
  *mutex = {};
  StateIn<SharedMutex>(mutex)->kind = kind;
  return 0;
}

int pthread_rwlock_destroy(pthread_rwlock_t* opaque) noexcept {
  SharedMutex* const mutex = StateIn<SharedMutex>(opaque);
  if (mutex->holders != 0) Misuse("destroying a mutex that is locked", mutex);
  if (mutex->kind == kDestroyed) Forbid("destroying a mutex that has been destroyed", mutex);
  mutex->kind = kDestroyed;
  return 0;
}

int pthread_rwlock_rdlock(pthread_rwlock_t* mutex) noexcept {
  return Lock(mutex, Holding::kShared, kForever);
}

int pthread_rwlock_wrlock(pthread_rwlock_t* mutex) noexcept {
  return Lock(mutex, Holding::kExclusive, kForever);
}

int pthread_rwlock_tryrdlock(pthread_rwlock_t* mutex) noexcept {
  return Lock(mutex, Holding::kShared, kNoWait);
}

int pthread_rwlock_trywrlock(pthread_rwlock_t* mutex) noexcept {
  return Lock(mutex, Holding::kExclusive, kNoWait);
}

int pthread_rwlock_timedrdlock(pthread_rwlock_t* mutex, const timespec* deadline) noexcept {
  return LockBy(mutex, Holding::kShared, CLOCK_REALTIME, deadline);
}

int pthread_rwlock_timedwrlock(pthread_rwlock_t* mutex, const timespec* deadline) noexcept {
  return LockBy(mutex, Holding::kExclusive, CLOCK_REALTIME, deadline);
}

int pthread_rwlock_clockrdlock(pthread_rwlock_t* mutex, clockid_t clock,
                               const timespec* deadline) noexcept {
  return LockBy(mutex, Holding::kShared, clock, deadline);
}

int pthread_rwlock_clockwrlock(pthread_rwlock_t* mutex, clockid_t clock,
                               const timespec* deadline) noexcept {
  return LockBy(mutex, Holding::kExclusive, clock, deadline);
}

int pthread_rwlock_unlock(pthread_rwlock_t* opaque) noexcept {
  constexpr const char* kNotHeld = "unlocking a mutex that the thread does not hold";
  SharedMutex* const mutex = StateIn<SharedMutex>(opaque);
  Give(Operation::kUnlock, &mutex->holders);
  const uint32_t holders = Peek(&mutex->holders);
  const bool shared = holders >= kReader;
  if (!shared && (holders & kWriterBits) != Self()) Misuse(kNotHeld, mutex);
  if (HoldingOf(mutex) == Holding::kNot) Forbid(kNotHeld, mutex);
  EndHolding(mutex);
  Poke(&mutex->holders, holders - (shared ? kReader : Self()));
  Release(shared ? &mutex->readers_release : &mutex->holders);
  return 0;
}

}  // extern "C"
}  // namespace poolproof::intercept
