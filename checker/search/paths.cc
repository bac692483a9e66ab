#include "checker/search/paths.h"

#include <algorithm>
#include <functional>
#include <map>
#include <queue>
#include <utility>

namespace poolproof {
namespace {

std::vector<bool> FindWaysOut(const Graph& graph) {
  std::vector<bool> has_way_out(graph.size());
  has_way_out[kEnded] = has_way_out[kFailed] = true;
  const auto leads_out = [&](const Graph::Edge& edge) {
    return has_way_out[edge.to] && !graph.label(edge.label).spurious;
  };
  const auto settle = [&](StateId state) {
    return has_way_out[state] = std::ranges::any_of(graph.EdgesFrom(state), leads_out);
  };
  std::vector<StateId> open;
  graph.ForEachComponent([&](std::span<const StateId> states) {
    open.assign(states.begin(), states.end());
    // Going both ways keeps the passes few whichever way the cycles run.
    while (std::erase_if(open, settle) > 0) std::ranges::reverse(open);
  });
  return has_way_out;
}

}  // namespace

uint32_t CostOf(const Label& step, const Label* previous) {
  if (step.verdict == Verdict::kDeadlock) return 0;
  const bool switches = previous != nullptr && previous->runnable.slot != step.runnable.slot;
  const bool unusual = std::ranges::any_of(step.choices, std::identity());
  return 2 + (switches ? 8 : 0) + (step.spurious ? 32 : 0) + (unusual ? 1 : 0);
}

CheapestPaths::CheapestPaths(const Graph& graph) : graph_(graph), best_(graph.size()) {
  using Entry = std::pair<uint64_t, StateId>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  best_[kInitial].cost = 0;
  for (queue.emplace(0, kInitial); !queue.empty();) {
    const auto [cost, state] = queue.top();
    queue.pop();
    if (cost != best_[state].cost) continue;
    for (const Graph::Edge& edge : graph.EdgesFrom(state)) {
      const uint64_t through = CostThrough(state, edge.label);
      if (through >= best_[edge.to].cost) continue;
      best_[edge.to] = {through, state, edge.label};
      queue.emplace(through, edge.to);
    }
  }
}

uint64_t CheapestPaths::CostThrough(StateId state, LabelId label) const {
  const Label* const previous = state == kInitial ? nullptr : &graph_.label(best_[state].by);
  return best_[state].cost + CostOf(graph_.label(label), previous);
}

Path CheapestPaths::To(StateId state) const {
  Path path;
  for (; state != kInitial; state = best_[state].from) path.push_back(best_[state].by);
  std::ranges::reverse(path);
  return path;
}

std::optional<Path> CheapestPaths::ToFailure(bool (*wanted)(Verdict)) const {
  Arrival cheapest;
  for (const StateId state : graph_.postorder()) {
    for (const Graph::Edge& edge : graph_.EdgesFrom(state)) {
      if (edge.to != kFailed || !wanted(graph_.label(edge.label).verdict)) continue;
      const uint64_t cost = CostThrough(state, edge.label);
      if (cost < cheapest.cost) cheapest = {cost, state, edge.label};
    }
  }
  if (cheapest.cost == UINT64_MAX) return std::nullopt;
  Path path = To(cheapest.from);
  path.push_back(cheapest.by);
  return path;
}

bool HasWayOut(const Graph& graph) { return FindWaysOut(graph)[kInitial]; }

std::optional<Livelock> FindLivelock(const Graph& graph) {
  const std::vector<bool> has_way_out = FindWaysOut(graph);
  std::vector<StateId> trapped = graph.postorder();
  std::erase_if(trapped, [&](StateId state) { return has_way_out[state]; });
  if (trapped.empty()) return std::nullopt;

  const CheapestPaths paths(graph);
  StateId state = std::ranges::min(trapped, {}, [&](StateId each) { return paths.CostTo(each); });
  Path path = paths.To(state);
  // The threads take turns, so that the cycle shows every one that can move.
  std::map<std::pair<StateId, Slot>, size_t> seen_at;
  for (Slot last = 0;;) {
    const auto [seen, is_new] = seen_at.try_emplace({state, last}, path.size());
    if (!is_new) return Livelock{path, seen->second};
    const Graph::Edge next = std::ranges::min(graph.EdgesFrom(state), {}, [&](Graph::Edge edge) {
      const Label& label = graph.label(edge.label);
      return std::pair(label.spurious, (label.runnable.slot - last - 1) % kSlotCount);
    });
    path.push_back(next.label);
    state = next.to;
    last = graph.label(next.label).runnable.slot;
  }
}

}  // namespace poolproof
