// The one search for short executions in a graph: to failures, to races and into livelocks.

#ifndef POOLPROOF_CHECKER_SEARCH_PATHS_H_
#define POOLPROOF_CHECKER_SEARCH_PATHS_H_

#include <cstdint>
#include <functional>
#include <optional>

#include "checker/search/graph.h"

namespace poolproof {

// What the caller needs to remember of a path so far. Every path starts with 0.
using Memo = uint32_t;
inline constexpr Memo kGoal = UINT32_MAX;
inline constexpr Memo kDeadEnd = UINT32_MAX - 1;

// Gives the memo after one more edge.
using Follow = std::function<Memo(Memo, Edge)>;

// The path to a goal that is easiest to read: it has few steps, switches and spurious wake-ups.
std::optional<Path> CheapestPath(const Graph& graph, const Follow& follow);

// The cheapest path whose last edge `is_goal` accepts.
template <typename IsGoal>
std::optional<Path> CheapestPathTo(const Graph& graph, IsGoal is_goal) {
  return CheapestPath(graph, [&](Memo, Edge edge) { return is_goal(edge) ? kGoal : 0; });
}

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_PATHS_H_
