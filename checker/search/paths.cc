#include "checker/search/paths.h"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <functional>
#include <map>
#include <queue>
#include <utility>

namespace poolproof {
namespace {

constexpr uint32_t kCostOfSwitch = 8;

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
  return 2 + (switches ? kCostOfSwitch : 0) + (step.spurious ? 32 : 0) + (unusual ? 1 : 0);
}

CheapestPaths::CheapestPaths(const Graph& graph)
    : graph_(graph),
      arrivals_({{kStart, {kInitial, 0}}}),
      cost_(graph.size(), UINT64_MAX),
      best_(graph.size(), kStart) {
  using Entry = std::pair<uint64_t, uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  std::vector<boost::container::small_vector<Slot, 2>> left_after(graph.size());
  // A dearer way to a state is worth following only if it may save a switch.
  const auto is_promising = [&](StateId state, uint64_t cost) {
    return state == kFailed || cost < cost_[state] || cost - cost_[state] < kCostOfSwitch;
  };
  cost_[kInitial] = 0;
  for (queue.emplace(0, kStart); !queue.empty();) {
    const auto [cost, arrival] = queue.top();
    queue.pop();
    const auto [state, by] = arrivals_[arrival].edge;
    if (state == kFailed) failures_.push_back(arrival);
    const Label* const last = arrival == kStart ? nullptr : &graph.label(by);
    const Slot slot = last == nullptr ? 0 : last->runnable.slot;
    if (!is_promising(state, cost) || std::ranges::count(left_after[state], slot) != 0) continue;
    left_after[state].push_back(slot);

    for (const Graph::Edge& edge : graph.EdgesFrom(state)) {
      const uint64_t through = cost + CostOf(graph.label(edge.label), last);
      if (!is_promising(edge.to, through)) continue;
      if (through < cost_[edge.to]) {
        cost_[edge.to] = through;
        best_[edge.to] = arrivals_.size();
      }
      queue.emplace(through, arrivals_.size());
      arrivals_.push_back({arrival, edge});
    }
  }
}

Path CheapestPaths::PathOf(uint32_t arrival) const {
  Path path;
  for (; arrival != kStart; arrival = arrivals_[arrival].previous) {
    path.push_back(arrivals_[arrival].edge.label);
  }
  std::ranges::reverse(path);
  return path;
}

std::optional<Path> CheapestPaths::ToFailure(bool (*wanted)(Verdict)) const {
  for (const uint32_t arrival : failures_) {
    if (wanted(graph_.label(arrivals_[arrival].edge.label).verdict)) return PathOf(arrival);
  }
  return std::nullopt;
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
