// Finds the data races on every path through a graph, without walking the paths.
//
// Two paths can reach one state with different happens-before, so a search that remembers states
// cannot judge races as it goes. Instead each state gets a summary of its futures: which earlier
// accesses would race with a later one, unless one of a given set of agents already knows of them.
// Summaries flow backwards along the edges until none changes.

#ifndef POOLPROOF_CHECKER_SEARCH_RACES_H_
#define POOLPROOF_CHECKER_SEARCH_RACES_H_

#include <optional>
#include <set>

#include "checker/search/budget.h"
#include "checker/search/graph.h"

namespace poolproof {

struct Races {
  std::optional<Path> path;  // A short one, which ends with the second access of a race.
  std::set<Address> places;
};

// Gives up if the budget is spent.
Races FindRaces(const Graph& graph, Budget& budget);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_RACES_H_
