// Takes needless switches out of a failing schedule. The search cannot, where they lie inside one
// of its steps.

#ifndef POOLPROOF_CHECKER_SEARCH_MINIMISE_H_
#define POOLPROOF_CHECKER_SEARCH_MINIMISE_H_

#include "checker/machine/machine.h"
#include "checker/search/schedule.h"

namespace poolproof {

// Requires that `schedule` ends in a failure. The result ends in the same one.
Schedule Minimise(Machine& machine, Schedule schedule);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_MINIMISE_H_
