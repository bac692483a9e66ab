#include "checker/search/livelock.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "checker/search/explorer.h"
#include "checker/search/paths.h"
#include "checker/search/replay.h"

namespace poolproof {
namespace {

constexpr uint64_t kMaxStepsToLeaveCycle = 1 << 18;

// By state: whether steps that are not spurious lead to an end or a failure.
std::vector<bool> FindWaysOut(const Graph& graph) {
  std::vector<bool> has_way_out(graph.size());
  has_way_out[kEnded] = has_way_out[kFailed] = true;
  const auto leads_out = [&](const Edge& edge) {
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

// From the machine's present state.
Loop SearchForWayOut(Machine& machine, Budget& budget) {
  GraphRecorder recorder(1);
  Explorer explorer(machine, recorder, std::nullopt);
  for (uint64_t steps = 1; steps <= kMaxStepsToLeaveCycle && !budget.Spent(); steps *= 2) {
    for (uint64_t step = 0; step < steps && !explorer.done() && !budget.Spent(); ++step) {
      explorer.Advance();
    }
    if (FindWaysOut(Graph(recorder))[kInitial]) return Loop::kHasWayOut;
    if (explorer.done()) return Loop::kTrapped;
  }
  return Loop::kRepeats;
}

}  // namespace

std::optional<Livelock> FindLivelock(const Graph& graph) {
  const std::vector<bool> has_way_out = FindWaysOut(graph);
  if (std::ranges::all_of(has_way_out, std::identity())) return std::nullopt;
  Path path;
  if (has_way_out[kInitial]) {
    const auto is_trap = [&](Edge edge) { return !has_way_out[edge.to]; };
    path = CheapestPathTo(graph, is_trap).value_or(Path());
  }

  // The threads take turns, so that the cycle shows every one that can move.
  std::map<std::pair<StateId, Slot>, size_t> seen_at;
  for (Slot last = 0;;) {
    const StateId state = path.empty() ? kInitial : path.back().to;
    const auto [seen, is_new] = seen_at.try_emplace({state, last}, path.size());
    if (!is_new) return Livelock{path, seen->second};
    path.push_back(std::ranges::min(graph.EdgesFrom(state), {}, [&](Edge edge) {
      const Label& label = graph.label(edge.label);
      return std::pair(label.spurious, (label.runnable.slot - last - 1) % kSlotCount);
    }));
    last = graph.label(path.back().label).runnable.slot;
  }
}

Loop TestLoop(Machine& machine, const Schedule& schedule, Budget& budget) {
  const Loop loop = SearchForWayOut(machine, budget);
  if (loop == Loop::kHasWayOut) return loop;
  // A loop that starts threads numbers them anew in each round, so its operations do not repeat.
  if (loop == Loop::kTrapped) return loop;

  Schedule twice = schedule;
  const std::span cycle = std::span(schedule.operations).subspan(schedule.cycle_start.value_or(0));
  twice.operations.insert(twice.operations.end(), cycle.begin(), cycle.end());
  return Replay(machine, twice).fits ? loop : Loop::kDoesNotRepeat;
}

}  // namespace poolproof
