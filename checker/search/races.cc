#include "checker/search/races.h"

#include <algorithm>
#include <functional>
#include <map>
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
    for (const Edge& edge : graph.EdgesFrom(state)) {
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

// Follows an access that some future races with, as more agents come to know of it. A memo other
// than 0 numbers the access and those agents.
class Pursuit {
 public:
  // `first` gives an access of the edge's that races, if any does.
  using First = std::function<std::optional<Summaries::Race>(Edge)>;

  Pursuit(const RaceTerms& terms, First first) : terms_(terms), first_(std::move(first)) {}

  Memo operator()(Memo memo, Edge edge) {
    const std::span<const Action> actions = terms_.actions[edge.label];
    if (memo != 0) return Pass(actions, *quarries_[memo - 1]);
    const std::optional<Summaries::Race> race = first_(edge);
    if (!race) return 0;
    Quarry quarry = {race->access, std::vector<bool>(terms_.agent_count)};
    quarry.second[actions[race->action].agent] = true;
    return Pass(actions.subspan(race->action + 1), std::move(quarry));
  }

 private:
  using Quarry = std::pair<uint32_t, std::vector<bool>>;

  Memo Pass(std::span<const Action> actions, Quarry quarry) {
    auto& [access, knows] = quarry;
    for (const Action& action : actions) {
      if (action.kind == Action::Kind::kFlow && knows[action.source]) knows[action.agent] = true;
      if (action.kind == Action::Kind::kForget) knows[action.agent] = false;
      if (!knows[action.agent] && std::ranges::binary_search(action.conflicts, access))
        return kGoal;
      if (std::ranges::binary_search(action.replaces, access)) return kDeadEnd;
    }
    const auto [entry, is_new] = memos_.try_emplace(std::move(quarry), memos_.size() + 1);
    if (is_new) quarries_.push_back(&entry->first);
    return entry->second;
  }

  const RaceTerms& terms_;
  const First first_;
  std::map<Quarry, Memo> memos_;
  std::vector<const Quarry*> quarries_;
};

}  // namespace

Races FindRaces(const Graph& graph, Budget& budget) {
  const RaceTerms terms(graph);
  Summaries summaries(terms);
  const std::vector<Summaries::Id> summary = Summarise(graph, summaries, budget);
  if (!summaries.met_race()) return {};

  Races races;
  std::map<std::pair<LabelId, Summaries::Id>, std::optional<Summaries::Race>> firsts;
  for (const StateId state : graph.postorder()) {
    for (const Edge& edge : graph.EdgesFrom(state)) {
      const auto [first, is_new] = firsts.try_emplace({edge.label, summary[edge.to]});
      if (!is_new) continue;
      for (const Summaries::Race& race : summaries.RacesIn(edge.label, summary[edge.to])) {
        races.places.insert(terms.places[race.access].begin(), terms.places[race.access].end());
        if (!first->second) first->second = race;
      }
    }
  }
  Pursuit pursuit(terms, [&](Edge edge) { return firsts[{edge.label, summary[edge.to]}]; });
  races.path = CheapestPath(graph, std::ref(pursuit));
  return races;
}

}  // namespace poolproof
