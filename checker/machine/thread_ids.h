// The ids that the program knows its threads by.
//
// In the first environment an id follows from the thread's slot, so that it ignores the schedule.
// In the others it looks like glibc's, and a new thread takes the id of any that has gone.

#ifndef POOLPROOF_CHECKER_MACHINE_THREAD_IDS_H_
#define POOLPROOF_CHECKER_MACHINE_THREAD_IDS_H_

#include <cstdint>

#include "checker/abi/rules.h"
#include "checker/machine/journal.h"
#include "checker/machine/threads.h"

namespace poolproof {

class ThreadIds {
 public:
  ThreadIds(const Rules& rules, Journal& journal, const Threads& threads, Step& step)
      : seed_(rules.environment.seed), journal_(journal), threads_(threads), step_(step) {}

  // For a thread that has just been spawned. Returns whether some earlier one has gone.
  bool Assign(Slot slot);

  uint64_t IdOf(Slot slot) const;
  Fingerprint fingerprint() const { return seed_ == 0 ? 0 : FingerprintOfNumbers(); }

 private:
  Fingerprint FingerprintOfNumbers() const;

  const uint32_t& seed_;
  Journal& journal_;
  const Threads& threads_;
  Step& step_;
  uint32_t given_ = 0;  // The most threads there have been at once.
  uint8_t numbers_[kSlotCount] = {};
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_THREAD_IDS_H_
