#ifndef POOLPROOF_CHECKER_MACHINE_CHECKPOINT_H_
#define POOLPROOF_CHECKER_MACHINE_CHECKPOINT_H_

#include <cstddef>

#include "checker/machine/memory.h"
#include "checker/machine/store_history.h"

namespace poolproof {

// A state that the machine can return to, until it has returned to an earlier one.
struct Checkpoint {
  size_t journal;
  Memory::Mark memory;
  StoreHistories histories;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_CHECKPOINT_H_
