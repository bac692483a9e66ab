// POSIX semaphores, on which the overlay of <semaphore> builds std::counting_semaphore.

#include <semaphore.h>

#include <cerrno>
#include <climits>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {
namespace {

using Semaphore = poolproof_semaphore;

int Fail(int error) {
  errno = error;
  return -1;
}

Semaphore* Open(sem_t* opaque) {
  Semaphore* const semaphore = StateIn<Semaphore>(opaque);
  if (Peek(&semaphore->initialised) == 0) {
    Forbid("using a semaphore that is not initialised", semaphore);
  }
  return semaphore;
}

bool HasWaiters(sem_t* opaque) { return AwaitedBits(&StateIn<Semaphore>(opaque)->empty) != 0; }

int Decrement(sem_t* opaque, Instant deadline) {
  Semaphore* const semaphore = Open(opaque);
  if (!Take(Operation::kAcquire, &semaphore->empty, 1, deadline)) {
    return Fail(deadline == kNoWait ? EAGAIN : ETIMEDOUT);
  }
  Share();
  Poke(&semaphore->empty, AddToCount(&semaphore->count, -1, MemoryOrder::kRelaxed) == 0);
  return 0;
}

// Not a Give: an acquire synchronises with every earlier release, so hastening one hides races.
bool Increment(sem_t* opaque, long update, long max) {
  Interact(Operation::kRelease, opaque);
  Semaphore* const semaphore = Open(opaque);
  if (update > max - Peek(&semaphore->count)) return false;
  Poke(&semaphore->empty, 0);
  AddToCount(&semaphore->count, static_cast<int32_t>(update), MemoryOrder::kRelease);
  Release(&semaphore->empty);
  return true;
}

}  // namespace

extern "C" {

int sem_init(sem_t* semaphore, int, unsigned count) noexcept {
  if (count > SEM_VALUE_MAX) return Fail(EINVAL);
  if (HasWaiters(semaphore)) Forbid("initialising a semaphore that a thread waits on", semaphore);
  *StateIn<Semaphore>(semaphore) = {.empty = count == 0, .count = count, .initialised = 1};
  return 0;
}

int sem_destroy(sem_t* semaphore) noexcept {
  if (HasWaiters(semaphore)) Forbid("destroying a semaphore that a thread waits on", semaphore);
  *Open(semaphore) = {.empty = 1, .count = 0, .initialised = 0};
  return 0;
}

int sem_wait(sem_t* semaphore) { return Decrement(semaphore, kForever); }
int sem_trywait(sem_t* semaphore) noexcept { return Decrement(semaphore, kNoWait); }

int sem_timedwait(sem_t* semaphore, const timespec* deadline) {
  return IsValid(deadline) ? Decrement(semaphore, Nanoseconds(deadline)) : Fail(EINVAL);
}

int sem_clockwait(sem_t* semaphore, clockid_t clock, const timespec* deadline) {
  return CanWaitBy(clock) ? sem_timedwait(semaphore, deadline) : Fail(EINVAL);
}

int sem_post(sem_t* semaphore) noexcept {
  return Increment(semaphore, 1, SEM_VALUE_MAX) ? 0 : Fail(EOVERFLOW);
}

int sem_getvalue(sem_t* semaphore, int* count) noexcept {
  *count = static_cast<int>(ReadCount(Operation::kCount, &Open(semaphore)->count));
  return 0;
}

void poolproof_semaphore_release(void* opaque, long update, long max) noexcept {
  auto* const semaphore = static_cast<sem_t*>(opaque);
  if (ReplaysFormatOne()) {
    for (; update > 0; --update) sem_post(semaphore);
  } else if (update < 0) {
    Misuse("releasing a semaphore a negative number of times", semaphore);
  } else if (update > 0 && !Increment(semaphore, update, max)) {
    Misuse("releasing a semaphore past its maximum", semaphore);
  }
}

}  // extern "C"
}  // namespace poolproof::intercept
