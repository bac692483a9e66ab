// Keeps a history finite when a loop makes the same stores for ever.
//
// A store that repeats an earlier one of its thread is dropped, and the stores from that one up to
// it are folded: a thread may use them in any order, any number of times. That only adds
// executions. If one of those fails, its replay does not, and the search is made without folding.

#ifndef POOLPROOF_CHECKER_MACHINE_FOLDING_H_
#define POOLPROOF_CHECKER_MACHINE_FOLDING_H_

#include <cstdint>
#include <optional>

#include "checker/machine/store_history.h"

namespace poolproof {

// A shorter history is exact, and does not record who made its stores.
inline constexpr uint32_t kStoresBeforeFolding = 4;

struct Repeat {
  uint32_t first;
  uint32_t second;
};

// The newest store is never one of the two.
std::optional<Repeat> FindRepeat(const StoreHistory& history);

// Leaves the agents of the older stores for the caller to move.
void Fold(StoreHistory& history, Repeat repeat);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_FOLDING_H_
