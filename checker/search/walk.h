#ifndef POOLPROOF_CHECKER_SEARCH_WALK_H_
#define POOLPROOF_CHECKER_SEARCH_WALK_H_

#include <cstdint>

#include "checker/machine/machine.h"
#include "checker/search/budget.h"

namespace poolproof {

// Runs random executions from the present state until they teach nothing more, or one fails. Most
// lessons are far cheaper to learn so than from a search. Returns the number of steps.
uint64_t LearnByWalking(Machine& machine, Budget& budget);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_WALK_H_
