// The ways to search the executions that one set of rules allows.

#ifndef POOLPROOF_CHECKER_SEARCH_STRATEGIES_H_
#define POOLPROOF_CHECKER_SEARCH_STRATEGIES_H_

#include "checker/machine/machine.h"
#include "checker/search/budget.h"
#include "checker/search/evidence.h"
#include "checker/search/strategy.h"

namespace poolproof {

// Remembers states. It explores in passes, until one learns nothing.
Evidence SearchWithCache(Machine& machine, const SearchOptions& options, Budget& budget);

// The second opinion: executions from the start, steered and judged by Relacy.
Evidence SearchWithRelacy(Machine& machine, const SearchOptions& options, Budget& budget);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_STRATEGIES_H_
