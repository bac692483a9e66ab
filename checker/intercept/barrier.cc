// POSIX barriers. std::barrier and std::latch are built on atomics in their headers.

#include <pthread.h>

#include <cerrno>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {
namespace {

// Rounds alternate between two gates, so a thread that laps the others cannot close theirs.
struct Barrier {
  uint32_t closed[2];
  uint32_t round;
  uint32_t arrived;
  uint32_t parties;
};

}  // namespace

extern "C" {

int pthread_barrier_init(pthread_barrier_t* barrier, const pthread_barrierattr_t*,
                         unsigned parties) noexcept {
  if (parties == 0) return EINVAL;
  *StateIn<Barrier>(barrier) = {.closed = {1, 1}, .round = 0, .arrived = 0, .parties = parties};
  return 0;
}

int pthread_barrier_destroy(pthread_barrier_t* barrier) noexcept {
  if (Peek(&StateIn<Barrier>(barrier)->arrived) != 0) {
    Misuse("destroying a barrier that a thread waits at", barrier);
  }
  return 0;
}

int pthread_barrier_wait(pthread_barrier_t* opaque) noexcept {
  Barrier* const barrier = StateIn<Barrier>(opaque);
  Interact(Operation::kArrive, barrier);
  const uint32_t round = Peek(&barrier->round);
  const uint32_t arrived = Peek(&barrier->arrived) + 1;
  const bool last = arrived == Peek(&barrier->parties);
  Poke(&barrier->arrived, last ? 0 : arrived);
  if (last) {
    Poke(&barrier->round, 1 - round);
    Poke(&barrier->closed[1 - round], 1);
    Poke(&barrier->closed[round], 0);
  }
  Release(&barrier->closed[round]);
  Take(Operation::kPass, &barrier->closed[round], 1, kForever);
  return last ? PTHREAD_BARRIER_SERIAL_THREAD : 0;
}

}  // extern "C"
}  // namespace poolproof::intercept
