#ifndef POOLPROOF_CHECKER_SEARCH_EXAMINE_H_
#define POOLPROOF_CHECKER_SEARCH_EXAMINE_H_

#include "checker/machine/machine.h"
#include "checker/search/budget.h"
#include "checker/search/evidence.h"
#include "checker/search/graph.h"

namespace poolproof {

// Finds the failures in a graph that was explored under `rules`, and a short schedule for the one
// that says most. `is_whole` says that no state or step is missing.
Evidence Examine(Machine& machine, const Rules& rules, const GraphRecorder& recorder, bool is_whole,
                 Budget& budget);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_EXAMINE_H_
