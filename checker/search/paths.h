// Finding short executions in a graph.

#ifndef POOLPROOF_CHECKER_SEARCH_PATHS_H_
#define POOLPROOF_CHECKER_SEARCH_PATHS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "checker/search/graph.h"

namespace poolproof {

// What a step adds to the reader's burden, after the step `previous` if there is one.
uint32_t CostOf(const Label& step, const Label* previous);

// The cheapest way from the initial state to each other.
class CheapestPaths {
 public:
  explicit CheapestPaths(const Graph& graph);

  uint64_t CostTo(StateId state) const { return best_[state].cost; }
  Path To(StateId state) const;

  // The cheapest path whose last step fails with a verdict that `wanted` accepts.
  std::optional<Path> ToFailure(bool (*wanted)(Verdict)) const;

 private:
  struct Arrival {
    uint64_t cost = UINT64_MAX;
    StateId from = kInitial;
    LabelId by = 0;
  };

  uint64_t CostThrough(StateId state, LabelId label) const;

  const Graph& graph_;
  std::vector<Arrival> best_;
};

// Whether steps that are not spurious lead from the initial state to an end or a failure.
bool HasWayOut(const Graph& graph);

struct Livelock {
  Path path;
  size_t cycle_start;  // The steps from here on lead back to here.
};

// Finds a cycle that only spurious steps could leave. The graph must be complete.
std::optional<Livelock> FindLivelock(const Graph& graph);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_PATHS_H_
