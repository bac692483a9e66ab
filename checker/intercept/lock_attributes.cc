// The attributes of mutexes, condition variables, reader-writer locks and barriers.

#include <pthread.h>

#include <cerrno>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {
namespace {

// Zeros are the defaults. A model is one process, so sharing with others changes nothing.
struct Attributes {
  uint8_t kind;  // For a condition variable, its clock.
  uint8_t sharing;
  bool destroyed;
};

template <typename Opaque>
Attributes* Open(const Opaque* opaque) {
  Attributes* const attributes = StateIn<Attributes>(const_cast<Opaque*>(opaque));
  if (attributes->destroyed) Forbid("using attributes that have been destroyed", opaque);
  return attributes;
}

int Initialise(auto* opaque) {
  *opaque = {};
  return 0;
}

int Destroy(auto* opaque) {
  Open(opaque)->destroyed = true;
  return 0;
}

int Set(uint8_t& field, int value, int highest) {
  if (value < 0 || value > highest) return EINVAL;
  field = value;
  return 0;
}

int Get(uint8_t field, int* value) {
  *value = field;
  return 0;
}

}  // namespace

extern "C" {

int pthread_mutexattr_init(pthread_mutexattr_t* opaque) noexcept { return Initialise(opaque); }
int pthread_mutexattr_destroy(pthread_mutexattr_t* opaque) noexcept { return Destroy(opaque); }

int pthread_mutexattr_settype(pthread_mutexattr_t* opaque, int kind) noexcept {
  return Set(Open(opaque)->kind, kind, PTHREAD_MUTEX_ADAPTIVE_NP);
}

int pthread_mutexattr_gettype(const pthread_mutexattr_t* opaque, int* kind) noexcept {
  return Get(Open(opaque)->kind, kind);
}

int pthread_mutexattr_setpshared(pthread_mutexattr_t* opaque, int sharing) noexcept {
  return Set(Open(opaque)->sharing, sharing, PTHREAD_PROCESS_SHARED);
}

int pthread_mutexattr_getpshared(const pthread_mutexattr_t* opaque, int* sharing) noexcept {
  return Get(Open(opaque)->sharing, sharing);
}

int pthread_condattr_init(pthread_condattr_t* opaque) noexcept { return Initialise(opaque); }
int pthread_condattr_destroy(pthread_condattr_t* opaque) noexcept { return Destroy(opaque); }

int pthread_condattr_setclock(pthread_condattr_t* opaque, int clock) noexcept {
  return Set(Open(opaque)->kind, clock, CLOCK_MONOTONIC);
}

int pthread_condattr_getclock(const pthread_condattr_t* opaque, int* clock) noexcept {
  return Get(Open(opaque)->kind, clock);
}

int pthread_condattr_setpshared(pthread_condattr_t* opaque, int sharing) noexcept {
  return Set(Open(opaque)->sharing, sharing, PTHREAD_PROCESS_SHARED);
}

int pthread_condattr_getpshared(const pthread_condattr_t* opaque, int* sharing) noexcept {
  return Get(Open(opaque)->sharing, sharing);
}

int pthread_rwlockattr_init(pthread_rwlockattr_t* opaque) noexcept { return Initialise(opaque); }
int pthread_rwlockattr_destroy(pthread_rwlockattr_t* opaque) noexcept { return Destroy(opaque); }

int pthread_rwlockattr_setkind_np(pthread_rwlockattr_t* opaque, int kind) noexcept {
  return Set(Open(opaque)->kind, kind, PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP);
}

int pthread_rwlockattr_getkind_np(const pthread_rwlockattr_t* opaque, int* kind) noexcept {
  return Get(Open(opaque)->kind, kind);
}

int pthread_rwlockattr_setpshared(pthread_rwlockattr_t* opaque, int sharing) noexcept {
  return Set(Open(opaque)->sharing, sharing, PTHREAD_PROCESS_SHARED);
}

int pthread_rwlockattr_getpshared(const pthread_rwlockattr_t* opaque, int* sharing) noexcept {
  return Get(Open(opaque)->sharing, sharing);
}

int pthread_barrierattr_init(pthread_barrierattr_t* opaque) noexcept { return Initialise(opaque); }
int pthread_barrierattr_destroy(pthread_barrierattr_t* opaque) noexcept { return Destroy(opaque); }

int pthread_barrierattr_setpshared(pthread_barrierattr_t* opaque, int sharing) noexcept {
  return Set(Open(opaque)->sharing, sharing, PTHREAD_PROCESS_SHARED);
}

int pthread_barrierattr_getpshared(const pthread_barrierattr_t* opaque, int* sharing) noexcept {
  return Get(Open(opaque)->sharing, sharing);
}

}  // extern "C"
}  // namespace poolproof::intercept
