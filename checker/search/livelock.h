// Cycles of states that only spurious steps could leave.

#ifndef POOLPROOF_CHECKER_SEARCH_LIVELOCK_H_
#define POOLPROOF_CHECKER_SEARCH_LIVELOCK_H_

#include <optional>

#include "checker/machine/machine.h"
#include "checker/search/budget.h"
#include "checker/search/graph.h"
#include "checker/search/schedule.h"

namespace poolproof {

struct Livelock {
  Path path;
  size_t cycle_start;  // The steps from here on lead back to here.
};

// The graph must be complete.
std::optional<Livelock> FindLivelock(const Graph& graph);

enum class Loop {
  kHasWayOut,
  kDoesNotRepeat,
  kTrapped,
  kRepeats,  // And there are too many states round it to rule out a way out.
};

// Steps that fit do not make a livelock. They must repeat, and nothing else may end them. Call this
// just after replaying `schedule`.
Loop TestLoop(Machine& machine, const Schedule& schedule, Budget& budget);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_LIVELOCK_H_
