// Checks the program: explores its executions, and finds a short one that fails if any does.

#ifndef POOLPROOF_CHECKER_SEARCH_SEARCH_H_
#define POOLPROOF_CHECKER_SEARCH_SEARCH_H_

#include <set>
#include <string>

#include "checker/machine/machine.h"
#include "checker/search/budget.h"
#include "checker/search/evidence.h"
#include "checker/search/judge.h"
#include "checker/search/strategy.h"

namespace poolproof {

struct SearchResult : Judgement, Observations {
  double seconds = 0;
};

// Adds what the verdict's line must say of the rules of an execution.
void DescribeRules(const Rules& rules, bool counts_cores, std::set<std::string>& bounds);

SearchResult Search(Machine& machine, const SearchOptions& options, Budget& budget);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_SEARCH_H_
