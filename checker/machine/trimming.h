// Drops the old stores that no thread will use, so that more schedules meet in one state.

#ifndef POOLPROOF_CHECKER_MACHINE_TRIMMING_H_
#define POOLPROOF_CHECKER_MACHINE_TRIMMING_H_

#include "checker/machine/atomic_guesses.h"
#include "checker/machine/lessons.h"
#include "checker/machine/store_history.h"
#include "checker/machine/threads.h"

namespace poolproof {

// Every thread must be paused.
void Trim(StoreHistories& histories, const Threads& threads, const Lessons& lessons,
          const AtomicGuesses& guesses);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_TRIMMING_H_
