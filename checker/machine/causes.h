// Checks the guess that each stale access to an atomic is a fresh one in some other schedule.
//
// The causes of an operation are those that reach it along program order and conflicts, in the
// order of the schedule. If the newest store is not among them, the access can be moved before that
// store, together with its causes. An agent's kCauses view holds the newest stores that are.

#ifndef POOLPROOF_CHECKER_MACHINE_CAUSES_H_
#define POOLPROOF_CHECKER_MACHINE_CAUSES_H_

#include "checker/machine/atomic_guesses.h"
#include "checker/machine/store_history.h"

namespace poolproof {

// After one stale access, the newest store may reach another by way of that one.
inline bool NewestIsCause(const StoreHistory& history, Agent thread) {
  return history.ViewsOf(thread)[kCauses] != 0 ||
         history.ViewsOf(LocationAgent(history.address))[kCauses] != 0;
}

// Records an access that the thread has just made.
inline void PassCauses(StoreHistories& histories, const AtomicGuesses& guesses, Agent thread,
                       Address address, AtomicGuesses::Use use) {
  using enum AtomicGuesses::Use;
  // Loads conflict with all but loads, and counts with all but counts.
  const Agent location = LocationAgent(address);
  const Agent counts = ObjectAgent(address);
  for (size_t index = 0; index < histories.size(); ++index) {
    const StoreHistory& history = histories[index];
    if (guesses.IsUsedStale(history.address)) continue;
    if (history.address == address) {
      histories.Raise(index, thread, Only(kCauses, history.newest()));
      continue;
    }
    const Views earlier = history.ViewsOf(location);
    const uint8_t causes = history.ViewsOf(thread)[kCauses] | earlier[kCauses] |
                           (use != kLoad ? earlier[kCausesOfReads] : 0) |
                           (use != kCount ? history.ViewsOf(counts)[kCausesOfReads] : 0);
    histories.Raise(index, thread, Only(kCauses, causes));
    histories.Raise(index, use == kCount ? counts : location, Only(kCausesOfReads, causes));
    if (use == kStore || use == kUpdate) histories.Raise(index, location, Only(kCauses, causes));
  }
}

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_CAUSES_H_
