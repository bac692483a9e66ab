// Deadlines, for the kernel's waits.

#ifndef POOLPROOF_CHECKER_MACHINE_KERNEL_TIME_H_
#define POOLPROOF_CHECKER_MACHINE_KERNEL_TIME_H_

#include "checker/abi/kernel.h"

namespace poolproof::kernel {

// kForever, if no run lasts until the deadline.
Instant WithinReach(Instant deadline);

// The deadline by which a wait is scheduled. It has passed already if the wait is a loop's way out,
// and so must not be held back by timeouts_last.
Instant DeadlineToAwait(Instant deadline);

void LetTimePassUntil(Instant deadline);

}  // namespace poolproof::kernel

#endif  // POOLPROOF_CHECKER_MACHINE_KERNEL_TIME_H_
