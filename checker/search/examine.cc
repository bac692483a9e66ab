#include "checker/search/examine.h"

#include <algorithm>

#include "checker/search/livelock.h"
#include "checker/search/path_scheduler.h"
#include "checker/search/paths.h"
#include "checker/search/races.h"
#include "checker/search/replay.h"

namespace poolproof {
namespace {

// Turns the search's steps into the operations that they are made of.
Schedule ScheduleOf(Machine& machine, const Rules& rules, const GraphRecorder& recorder,
                    const Path& path, size_t cycle_start) {
  ScheduleRecorder watcher;
  Schedule& schedule = watcher.schedule;
  schedule.rules = rules.ForReplay();
  const auto on_state = [&](size_t steps) {
    if (steps == cycle_start) schedule.cycle_start = schedule.operations.size();
  };
  machine.Restart(rules);
  on_state(0);
  const Machine::Watching watching(machine, watcher);
  PathScheduler scheduler(recorder, path, on_state);
  Execute(machine, scheduler);
  return std::move(schedule);
}

}  // namespace

Evidence Examine(Machine& machine, const Rules& rules, const GraphRecorder& recorder, bool is_whole,
                 Budget& budget) {
  const Graph graph(recorder);
  Evidence evidence;
  evidence.states = recorder.state_count();
  for (const LabelId id : graph.labels()) {
    evidence.AddNotes(graph.label(id).notes);
    if (const std::optional<Verdict> verdict = graph.label(id).verdict) {
      evidence.failures.insert(*verdict);
    }
  }
  const std::set<Verdict> of_steps = evidence.failures;
  const Races races = FindRaces(graph, budget);
  for (const Address place : races.places) evidence.AddRace(place);
  const std::optional<Livelock> livelock = is_whole ? FindLivelock(graph) : std::nullopt;
  if (livelock) evidence.failures.insert(Verdict::kLivelock);
  evidence.exhausted = is_whole && !budget.Spent();

  const auto suspect = [&](Verdict verdict, const Path& path, size_t cycle_start = SIZE_MAX) {
    if (evidence.suspect) return;
    evidence.suspect = {verdict, ScheduleOf(machine, rules, recorder, path, cycle_start)};
  };
  const auto suspect_step = [&](bool (*wanted)(Verdict)) {
    if (evidence.suspect || std::ranges::none_of(of_steps, wanted)) return;
    const auto verdict_of = [&](Edge edge) {
      return graph.label(edge.label).verdict.value_or(Verdict::kIncomplete);
    };
    const std::optional<Path> path = CheapestPathTo(
        graph, [&](Edge edge) { return edge.to == kFailed && wanted(verdict_of(edge)); });
    if (path) suspect(verdict_of(path->back()), *path);
  };
  suspect_step(OutranksRace);
  if (races.path) suspect(Verdict::kDataRace, *races.path);
  suspect_step(IsBug);
  if (livelock) suspect(Verdict::kLivelock, livelock->path, livelock->cycle_start);
  suspect_step([](Verdict) { return true; });
  return evidence;
}

}  // namespace poolproof
