// POSIX barriers, and the preconditions of std::barrier, which is built on atomics in its header.

#include <pthread.h>

#include <bit>
#include <cerrno>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {
namespace {

// Each round has a gate of its own, which is not used again while a thread has yet to pass it.
struct Barrier {
  uint32_t closed;  // The bit of this round's gate.
  uint32_t arrived;
  uint32_t leaving;  // Of the rounds that are complete.
  uint32_t parties;  // 0 unless it is initialised.
};

// A gate is released to at a byte of its own, so that a late thread learns nothing of later rounds.
// Those of the words above are for Take.
constexpr uint32_t kGates = 0xFFFF'FEFE;
const void* AgentOf(const Barrier* barrier, uint32_t gate) {
  static_assert(sizeof(pthread_barrier_t) == 32 && offsetof(Barrier, leaving) == 8);
  return reinterpret_cast<const char*>(barrier) + std::countr_zero(gate);
}

uint32_t FirstOf(uint32_t gates) { return gates & -gates; }

void CompleteRound(Barrier* barrier, uint32_t gate) {
  const uint32_t unused = kGates & ~gate & ~AwaitedBits(&barrier->closed);
  if (unused == 0) Stop(Verdict::kIncomplete, "threads are leaving 30 rounds of a barrier at once");
  Poke(&barrier->closed, FirstOf(unused));
  Poke(&barrier->leaving, Peek(&barrier->leaving) + Peek(&barrier->arrived));
  Poke(&barrier->arrived, 0);
}

}  // namespace

extern "C" {

int pthread_barrier_init(pthread_barrier_t* opaque, const pthread_barrierattr_t*,
                         unsigned parties) noexcept {
  if (parties == 0 || parties >= INT32_MAX) return EINVAL;
  Barrier* const barrier = StateIn<Barrier>(opaque);
  if (AwaitedBits(&barrier->closed) != 0) Forbid("initialising a barrier that is in use", barrier);
  *barrier = {.closed = FirstOf(kGates), .arrived = 0, .leaving = 0, .parties = parties};
  return 0;
}

int pthread_barrier_destroy(pthread_barrier_t* opaque) noexcept {
  Barrier* const barrier = StateIn<Barrier>(opaque);
  // As in glibc, the first thread to leave may destroy the barrier.
  if (!ReplaysFormatOne()) {
    Take(Operation::kDestroy, &barrier->leaving, UINT32_MAX, kForever);
    if (barrier->parties == 0) Misuse("destroying a barrier that is not initialised", barrier);
    barrier->parties = 0;
  }
  if (Peek(&barrier->arrived) != 0) Misuse("destroying a barrier that a thread waits at", barrier);
  return 0;
}

int pthread_barrier_wait(pthread_barrier_t* opaque) noexcept {
  Barrier* const barrier = StateIn<Barrier>(opaque);
  Interact(Operation::kArrive, barrier);
  const uint32_t parties = Peek(&barrier->parties);
  if (parties == 0) Forbid("waiting at a barrier that is not initialised", barrier);
  const uint32_t gate = Peek(&barrier->closed);
  const uint32_t arrived = Peek(&barrier->arrived) + 1;
  Poke(&barrier->arrived, arrived);
  if (arrived == parties) CompleteRound(barrier, gate);
  Release(AgentOf(barrier, gate));

  Take(Operation::kPass, &barrier->closed, gate, kForever);
  Share();  // A thread may be waiting to destroy it.
  Poke(&barrier->leaving, Peek(&barrier->leaving) - 1);
  Release(&barrier->leaving);
  Acquire(AgentOf(barrier, gate));
  return arrived == parties ? PTHREAD_BARRIER_SERIAL_THREAD : 0;
}

// An arrival counts from the start of the call, which is when it is likeliest to be one too many.
void poolproof_barrier_arrive(poolproof_barrier_counts* counts, long update, bool drops) noexcept {
  const long left = Peek(&counts->left);
  if (update <= 0 || update > left) Forbid("a barrier gets more arrivals than it expects", counts);
  Poke(&counts->left, left - update);
  if (drops) Poke(&counts->expected, Peek(&counts->expected) - 1);
}

void poolproof_barrier_complete(poolproof_barrier_counts* counts) noexcept {
  Poke(&counts->left, Peek(&counts->expected));
  Poke(&counts->phase, Peek(&counts->phase) + POOLPROOF_PHASE_STEP);
}

void poolproof_barrier_wait(const poolproof_barrier_counts* counts, unsigned char phase) noexcept {
  if (static_cast<unsigned char>(Peek(&counts->phase) - phase) > POOLPROOF_PHASE_STEP) {
    Forbid("waiting at a barrier with a token from before the last phase", counts);
  }
}

void* poolproof_find_tickets(void* const* place) noexcept {
  Acquire(static_cast<const void*>(place));
  return Peek(place);
}

void poolproof_set_tickets(void** place, void* tickets) noexcept {
  Poke(place, tickets);
  Release(static_cast<const void*>(place));
}

}  // extern "C"
}  // namespace poolproof::intercept
