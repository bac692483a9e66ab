// POSIX semaphores, on which the overlay of <bits/c++config.h> has std::counting_semaphore built.

#include <semaphore.h>

#include <cerrno>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {
namespace {

struct Semaphore {
  uint32_t empty;
  uint32_t count;
};

void Add(Semaphore* semaphore, int change) {
  const uint32_t count = Peek(&semaphore->count) + change;
  Poke(&semaphore->count, count);
  Poke(&semaphore->empty, count == 0);
}

int Decrement(sem_t* opaque, Instant deadline) {
  Semaphore* const semaphore = StateIn<Semaphore>(opaque);
  if (!Take(Operation::kAcquire, &semaphore->empty, 1, deadline)) {
    errno = deadline == kNoWait ? EAGAIN : ETIMEDOUT;
    return -1;
  }
  Share();
  Add(semaphore, -1);
  return 0;
}

}  // namespace

extern "C" {

int sem_init(sem_t* semaphore, int, unsigned count) noexcept {
  *StateIn<Semaphore>(semaphore) = {.empty = count == 0, .count = count};
  return 0;
}

int sem_destroy(sem_t* semaphore) noexcept { return sem_init(semaphore, 0, 0); }
int sem_wait(sem_t* semaphore) { return Decrement(semaphore, kForever); }
int sem_trywait(sem_t* semaphore) noexcept { return Decrement(semaphore, kNoWait); }

int sem_timedwait(sem_t* semaphore, const timespec* deadline) {
  return Decrement(semaphore, Nanoseconds(deadline));
}

int sem_clockwait(sem_t* semaphore, clockid_t, const timespec* deadline) {
  return sem_timedwait(semaphore, deadline);
}

// Not a Give: an acquire synchronises with every earlier release, so hastening one hides races.
int sem_post(sem_t* opaque) noexcept {
  Semaphore* const semaphore = StateIn<Semaphore>(opaque);
  Interact(Operation::kRelease, semaphore);
  Add(semaphore, +1);
  Release(&semaphore->empty);
  return 0;
}

int sem_getvalue(sem_t* opaque, int* count) noexcept {
  Semaphore* const semaphore = StateIn<Semaphore>(opaque);
  Take(Operation::kCount, &semaphore->empty, 0, kNoWait);
  *count = static_cast<int>(Peek(&semaphore->count));
  return 0;
}

}  // extern "C"
}  // namespace poolproof::intercept
