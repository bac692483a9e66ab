#include "checker/search/races.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "checker/search/paths.h"
#include "checker/search/race_terms.h"
#include "checker/search/summaries.h"

namespace poolproof {
namespace {

using Action = RaceTerms::Action;

std::vector<Summaries::Id> Summarise(const Graph& graph, Summaries& summaries, Budget& budget) {
  std::vector<Summaries::Id> summary(graph.size(), Summaries::kEmpty);
  // Times are counted in changes. An edge is looked at again only if its end changed since.
  std::vector<uint32_t> changed_at(graph.size(), 1);
  std::vector<uint32_t> visited_at(graph.size(), 0);
  std::vector<Summaries::Id> parts;
  uint32_t time = 1;
  const auto update = [&](StateId state) {
    parts.assign(1, summary[state]);
    for (const Graph::Edge& edge : graph.EdgesFrom(state)) {
      if (changed_at[edge.to] <= visited_at[state]) continue;
      parts.push_back(summaries.Before(edge.label, summary[edge.to]));
    }
    visited_at[state] = time;
    const Summaries::Id grown = summaries.Union(parts);
    if (std::exchange(summary[state], grown) != grown) changed_at[state] = ++time;
  };
  graph.ForEachComponent([&](std::span<const StateId> states) {
    for (uint32_t start = 0; std::exchange(start, time) != time;) {
      for (const StateId state : states) {
        if (!budget.Spent()) update(state);
      }
    }
  });
  return summary;
}

// Follows one access forwards, as more agents come to know of it.
class Pursuit {
 public:
  Pursuit(const Graph& graph, const RaceTerms& terms, uint32_t access)
      : graph_(graph), terms_(terms), access_(access) {}

  // The steps, from `edge` on, to an access that races with the one in its action `action`.
  std::optional<Path> From(Graph::Edge edge, uint32_t action) {
    Knowers knowers(terms_.agent_count);
    knowers[terms_.actions[edge.label][action].agent] = true;
    Offer(0, kNoTrail, edge, action + 1, knowers);
    while (!queue_.empty()) {
      const auto [cost, index] = *queue_.begin();
      queue_.erase(queue_.begin());
      const Trail trail = trails_[index];
      if (trail.raced) return PathTo(index);
      if (!seen_.emplace(trail.edge.to, trail.knowers).second) continue;
      for (const Graph::Edge& next : graph_.EdgesFrom(trail.edge.to)) {
        Offer(cost + CostOf(graph_.label(next.label), &graph_.label(trail.edge.label)), index, next,
              0, trail.knowers);
      }
    }
    return std::nullopt;
  }

 private:
  using Knowers = std::vector<bool>;
  static constexpr size_t kNoTrail = SIZE_MAX;

  struct Trail {
    size_t previous;
    Graph::Edge edge;
    Knowers knowers;
    bool raced;
  };

  void Offer(uint64_t cost, size_t previous, Graph::Edge edge, size_t first, Knowers knowers) {
    bool raced = false;
    for (const Action& action : std::span(terms_.actions[edge.label]).subspan(first)) {
      if (action.kind == Action::Kind::kFlow && knowers[action.source])
        knowers[action.agent] = true;
      if (action.kind == Action::Kind::kForget) knowers[action.agent] = false;
      raced = !knowers[action.agent] && std::ranges::binary_search(action.conflicts, access_);
      if (raced) break;
      if (std::ranges::binary_search(action.replaces, access_)) return;
    }
    queue_.emplace(cost, trails_.size());
    trails_.push_back({previous, edge, std::move(knowers), raced});
  }

  Path PathTo(size_t index) const {
    Path path;
    for (; index != kNoTrail; index = trails_[index].previous)
      path.push_back(trails_[index].edge.label);
    std::ranges::reverse(path);
    return path;
  }

  const Graph& graph_;
  const RaceTerms& terms_;
  const uint32_t access_;
  std::vector<Trail> trails_;
  std::set<std::pair<uint64_t, size_t>> queue_;
  std::set<std::pair<StateId, Knowers>> seen_;
};

}  // namespace

Races FindRaces(const Graph& graph, Budget& budget) {
  const RaceTerms terms(graph);
  Summaries summaries(terms);
  const std::vector<Summaries::Id> summary = Summarise(graph, summaries, budget);
  if (!summaries.met_race()) return {};

  const CheapestPaths paths(graph);
  std::vector<StateId> states = graph.postorder();
  std::ranges::sort(states, {}, [&](StateId id) { return std::pair(paths.CostTo(id), id); });
  Races races;
  std::set<std::pair<LabelId, Summaries::Id>> seen;
  for (const StateId state : states) {
    for (const Graph::Edge& edge : graph.EdgesFrom(state)) {
      if (!seen.emplace(edge.label, summary[edge.to]).second) continue;
      for (const auto [action, access] : summaries.RacesIn(edge.label, summary[edge.to])) {
        races.places.insert(terms.places[access].begin(), terms.places[access].end());
        if (races.path) continue;
        races.path = Pursuit(graph, terms, access).From(edge, action);
        const Path lead = paths.To(state);
        if (races.path) races.path->insert(races.path->begin(), lead.begin(), lead.end());
      }
    }
  }
  return races;
}

}  // namespace poolproof
