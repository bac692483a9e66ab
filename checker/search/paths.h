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

  uint64_t CostTo(StateId state) const { return cost_[state]; }
  Path To(StateId state) const { return PathOf(best_[state]); }

  // The cheapest path whose last step fails with a verdict that `wanted` accepts.
  std::optional<Path> ToFailure(bool (*wanted)(Verdict)) const;

 private:
  // The last step of a path. A state has several if different threads can be the last to run.
  struct Arrival {
    uint32_t previous;
    Graph::Edge edge;
  };
  static constexpr uint32_t kStart = 0;

  Path PathOf(uint32_t arrival) const;

  const Graph& graph_;
  std::vector<Arrival> arrivals_;
  std::vector<uint64_t> cost_;      // By state.
  std::vector<uint32_t> best_;      // By state.
  std::vector<uint32_t> failures_;  // Cheapest first.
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
