#include "checker/search/paths.h"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <queue>
#include <unordered_map>
#include <utility>
#include <vector>

namespace poolproof {
namespace {

constexpr uint32_t kCostOfSwitch = 8;

// What a step adds to the reader's burden, after the step `previous` if there is one.
uint32_t CostOf(const Label& step, const Label* previous) {
  if (step.verdict == Verdict::kDeadlock) return 0;
  const bool switches = previous != nullptr && previous->runnable.slot != step.runnable.slot;
  const bool unusual = std::ranges::any_of(step.choices, std::identity());
  return 2 + (switches ? kCostOfSwitch : 0) + (step.spurious ? 32 : 0) + (unusual ? 1 : 0);
}

// Dijkstra's algorithm, on pairs of a state and a memo.
class PathSearch {
 public:
  PathSearch(const Graph& graph, const Follow& follow) : graph_(graph), follow_(follow) {}

  std::optional<Path> Run() {
    for (queue_.emplace(0, kStart); !queue_.empty();) {
      const auto [cost, arrival] = queue_.top();
      queue_.pop();
      if (arrivals_[arrival].memo == kGoal) return PathOf(arrival);
      Leave(arrival, cost);
    }
    return std::nullopt;
  }

 private:
  // The last step of a path.
  struct Arrival {
    uint32_t previous;
    Edge edge;
    Memo memo;
  };
  struct Node {
    // A dearer way here is worth following only if it may save a switch.
    bool IsPromising(uint64_t through) const {
      return through < cost || through - cost < kCostOfSwitch;
    }

    uint64_t cost = UINT64_MAX;
    boost::container::small_vector<Slot, 2> left_after;
  };
  using Entry = std::pair<uint64_t, uint32_t>;
  static constexpr uint32_t kStart = 0;

  Node& NodeAt(StateId state, Memo memo) { return nodes_[uint64_t{memo} << 32 | state]; }

  void Leave(uint32_t arrival, uint64_t cost) {
    const auto [previous, edge, memo] = arrivals_[arrival];
    const Label* const last = arrival == kStart ? nullptr : &graph_.label(edge.label);
    const Slot slot = last == nullptr ? 0 : last->runnable.slot;
    Node& node = NodeAt(edge.to, memo);
    if (!node.IsPromising(cost) || std::ranges::contains(node.left_after, slot)) return;
    node.left_after.push_back(slot);

    for (const Edge& next : graph_.EdgesFrom(edge.to)) {
      const uint64_t through = cost + CostOf(graph_.label(next.label), last);
      const Memo after = follow_(memo, next);
      if (after == kDeadEnd) continue;
      Node& target = NodeAt(next.to, after);
      if (!target.IsPromising(through)) continue;
      target.cost = std::min(target.cost, through);
      queue_.emplace(through, arrivals_.size());
      arrivals_.push_back({arrival, next, after});
    }
  }

  Path PathOf(uint32_t arrival) const {
    Path path;
    for (; arrival != kStart; arrival = arrivals_[arrival].previous) {
      path.push_back(arrivals_[arrival].edge);
    }
    std::ranges::reverse(path);
    return path;
  }

  const Graph& graph_;
  const Follow& follow_;
  std::vector<Arrival> arrivals_ = {{kStart, {kInitial, 0}, 0}};
  std::unordered_map<uint64_t, Node> nodes_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

}  // namespace

std::optional<Path> CheapestPath(const Graph& graph, const Follow& follow) {
  return PathSearch(graph, follow).Run();
}

}  // namespace poolproof
