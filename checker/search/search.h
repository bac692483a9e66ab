// Checks the program: explores its executions, and finds a short one that fails if any does.

#ifndef POOLPROOF_CHECKER_SEARCH_SEARCH_H_
#define POOLPROOF_CHECKER_SEARCH_SEARCH_H_

#include "checker/machine/machine.h"
#include "checker/search/budget.h"
#include "checker/search/evidence.h"
#include "checker/search/judge.h"
#include "checker/search/strategy.h"

namespace poolproof {

inline constexpr const char* kTimeoutsLastBound = "waits time out only when nothing else can run";

struct SearchResult : Judgement, Observations {
  double seconds = 0;
};

SearchResult Search(Machine& machine, const SearchOptions& options, Budget& budget);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_SEARCH_H_
