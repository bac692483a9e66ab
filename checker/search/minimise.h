// Takes needless switches out of a failing schedule. The search cannot, where they lie inside one
// of its steps.

#ifndef POOLPROOF_CHECKER_SEARCH_MINIMISE_H_
#define POOLPROOF_CHECKER_SEARCH_MINIMISE_H_

#include "checker/machine/machine.h"
#include "checker/search/replay.h"

namespace poolproof {

// Requires a replay that ended in a failure. The result ends in the same one.
Schedule Minimise(Machine& machine, const Outcome& original);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_MINIMISE_H_
