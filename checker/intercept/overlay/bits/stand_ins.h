// What the other headers of this folder and the stand-ins in checker/intercept agree on.

#ifndef POOLPROOF_CHECKER_INTERCEPT_OVERLAY_BITS_STAND_INS_H_
#define POOLPROOF_CHECKER_INTERCEPT_OVERLAY_BITS_STAND_INS_H_

// Added to the kind of a pthread lock that is inside a std:: mutex, which has more preconditions.
#define POOLPROOF_STANDARD_LOCK 0x10000

// libstdc++ numbers the phases of a barrier this far apart.
#define POOLPROOF_PHASE_STEP 2

extern "C" {

// Reports a misuse.
void poolproof_forbid(const char* message, const void* object) noexcept;

// What the stand-ins keep in a sem_t.
struct poolproof_semaphore {
  unsigned empty;
  unsigned count;
  unsigned initialised;
};

// Adds to a sem_t in one operation.
void poolproof_semaphore_release(void* semaphore, long update, long max) noexcept;

struct poolproof_barrier_counts {
  long expected;  // In the next phase.
  long left;      // In this one.
  unsigned char phase;
};
void poolproof_barrier_arrive(poolproof_barrier_counts* counts, long update, bool drops) noexcept;
void poolproof_barrier_complete(poolproof_barrier_counts* counts) noexcept;
void poolproof_barrier_wait(const poolproof_barrier_counts* counts, unsigned char phase) noexcept;
void* poolproof_find_tickets(void* const* place) noexcept;
void poolproof_set_tickets(void** place, void* tickets) noexcept;

// shared_ptr::unique(), given the pointer's __shared_count.
bool poolproof_is_unique(const void* owner) noexcept;

}  // extern "C"

#endif  // POOLPROOF_CHECKER_INTERCEPT_OVERLAY_BITS_STAND_INS_H_
