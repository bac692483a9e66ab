// The search that remembers states. It explores in passes, until one learns nothing.

#include <algorithm>
#include <memory>
#include <random>

#include "checker/search/choices.h"
#include "checker/search/explorer.h"
#include "checker/search/paths.h"
#include "checker/search/races.h"
#include "checker/search/search.h"
#include "checker/search/team.h"

namespace poolproof {
namespace {

// Work is counted in steps, not seconds, so that the result is the same on every machine.
constexpr uint64_t kQuietWalkWork = 1000;
constexpr uint64_t kWorkBeforeTeam = 5000;
constexpr uint64_t kWorkAfterFailure = 20'000;
constexpr uint64_t kFirstRaceCheck = 1 << 14;
constexpr uint64_t kWorkToShorten = 200'000;
constexpr uint32_t kMaxSwitchesToShorten = 3;

struct Finding {
  Verdict verdict;
  Schedule schedule;
};

class RandomChoices final : public Chooser {
 public:
  uint32_t Choose(uint32_t count) override { return random_() % count; }

 private:
  std::minstd_rand random_;  // NOLINT(*-random-generator-seed): it must repeat.
};

class CachedSearch {
 public:
  CachedSearch(Machine& machine, const SearchOptions& options, Budget& budget)
      : machine_(machine), options_(options), budget_(budget) {}

  SearchResult Run() {
    std::optional<Finding> finding = Learn(options_.jobs);
    // Which failure a team finds first is a matter of timing.
    if (finding && used_team_ && !options_.keep_going && !budget_.Spent()) {
      if (std::optional<Finding> repeatable = Learn(1)) finding = std::move(repeatable);
    }
    if (finding && !exhausted_) Shorten(*finding);
    if (finding) {
      result_.verdict = finding->verdict;
      result_.schedule = std::move(finding->schedule);
    }
    result_.steps = steps_;
    return std::move(result_);
  }

 private:
  enum class End { kExhausted, kStopped, kLearned };

  void Restart() { machine_.Restart(options_.rules); }

  uint64_t work() const { return machine_.step().work; }

  std::optional<Finding> Learn(uint32_t jobs) {
    machine_.ForgetLessons(options_.rules);
    Restart();
    Walk();
    for (;;) {
      GraphRecorder recorder(jobs);
      const End end = Explore(recorder, jobs, std::nullopt, UINT64_MAX);
      result_.states = recorder.state_count();
      if (budget_.Spent()) return std::nullopt;
      if (end == End::kLearned) continue;
      exhausted_ = end == End::kExhausted;
      const Graph graph(recorder);
      for (const LabelId label : graph.labels()) result_.AddNotes(graph.label(label).notes);
      return Judge(graph, exhausted_);
    }
  }

  // Most lessons are far cheaper to learn from a few random executions than from a search.
  void Walk() {
    RandomChoices choices;
    const Checkpoint start = machine_.Save();
    uint64_t lessons = 0;
    for (uint64_t end = work() + kQuietWalkWork; work() < end && !budget_.Spent(); ++steps_) {
      const Runnables runnables = machine_.threads().FindRunnable();
      if (IsDeadlock(runnables)) return;
      machine_.Run(runnables[choices.Choose(runnables.size())], choices);
      if (machine_.step().failure) return;
      if (machine_.step().ended_program) machine_.Restore(start);
      if (std::exchange(lessons, machine_.lesson_count()) != lessons) end = work() + kQuietWalkWork;
    }
  }

  End Explore(GraphRecorder& recorder, uint32_t jobs, std::optional<uint32_t> max_switches,
              uint64_t max_work) {
    Restart();
    const uint64_t start = work();
    const uint64_t first_lessons = machine_.lesson_count();
    uint64_t lessons = first_lessons;
    uint64_t relearn_at = UINT64_MAX;
    uint64_t race_check_at = options_.keep_going ? UINT64_MAX : kFirstRaceCheck;
    bool exhausted = false;

    Explorer explorer(machine_, recorder, max_switches);
    std::optional<Team> team;
    for (uint64_t done = 0; done < std::min(max_work, relearn_at) && !budget_.Spent();) {
      exhausted = team ? !team->Share() : explorer.done();
      if (exhausted) break;
      const bool failed = explorer.Advance() || (team && team->helper_found_failure());
      ++steps_;
      if (work() - start > done + 16) budget_.CheckSoon();
      done = work() - start;
      budget_.progress.states = recorder.state_count();
      budget_.progress.depth = explorer.depth();

      // Going on a little finds shorter ways to the failure, and its cause if that is a race.
      if (failed && !options_.keep_going) max_work = std::min(max_work, done + kWorkAfterFailure);
      // A pass that has learned is void, but its next lessons are cheaper to learn now than later.
      if (std::exchange(lessons, machine_.lesson_count()) != lessons) relearn_at = 2 * done + 200;
      if (done >= race_check_at && lessons == first_lessons) {
        race_check_at *= 16;
        if (FindRaces(Graph(recorder), budget_).path) break;
      }
      if (jobs > 1 && !team && done >= kWorkBeforeTeam && max_work == UINT64_MAX) {
        team.emplace(jobs, explorer, budget_);
        used_team_ = true;
      }
    }
    team.reset();
    if (machine_.lesson_count() != first_lessons) return End::kLearned;
    return exhausted ? End::kExhausted : End::kStopped;
  }

  std::optional<Finding> Judge(const Graph& graph, bool is_whole) {
    for (const LabelId label : graph.labels()) result_.failures.insert(graph.label(label).verdict);
    result_.failures.erase(Verdict::kVerified);
    const Races races = FindRaces(graph, budget_);
    for (const Address place : races.places) result_.AddRace(place);
    const std::optional<Livelock> livelock = is_whole ? FindLivelock(graph) : std::nullopt;
    if (livelock) result_.failures.insert(Verdict::kLivelock);
    if (result_.failures.empty()) return std::nullopt;

    const CheapestPaths paths(graph);
    std::optional<Path> path = paths.ToFailure(OutranksRace);
    if (!path && races.path) return Record(graph, Verdict::kDataRace, *races.path);
    if (!path) path = paths.ToFailure(IsBug);
    if (!path && livelock) {
      return Record(graph, Verdict::kLivelock, livelock->path, livelock->cycle_start);
    }
    if (!path) path = paths.ToFailure([](Verdict) { return true; });
    if (!path) return std::nullopt;
    return Record(graph, graph.label(path->back()).verdict, *path);
  }

  Finding Record(const Graph& graph, Verdict verdict, const Path& path,
                 size_t cycle_start = SIZE_MAX) {
    ScheduleRecorder recorder;
    recorder.schedule.rules = options_.rules.ForReplay();
    Restart();
    const Machine::Watching watching(machine_, recorder);
    for (size_t index = 0; index < path.size(); ++index) {
      if (index == cycle_start) recorder.schedule.cycle_start = recorder.schedule.operations.size();
      const Label& label = graph.label(path[index]);
      if (label.verdict == Verdict::kDeadlock ||
          !RunAsGiven(machine_, label.runnable.slot, label.choices) || machine_.step().failure) {
        break;
      }
    }
    return {verdict, std::move(recorder.schedule)};
  }

  // Looks for the same verdict with the fewest preemptions.
  void Shorten(Finding& finding) {
    if (!IsBug(finding.verdict)) return;
    const uint64_t end = work() + kWorkToShorten;
    for (uint32_t switches = 0; switches <= kMaxSwitchesToShorten && work() < end;) {
      GraphRecorder recorder(1);
      if (Explore(recorder, 1, switches++, end - work()) == End::kLearned) {
        --switches;
        if (budget_.Spent()) return;
        continue;
      }
      std::optional<Finding> shorter = Judge(Graph(recorder), /*is_whole=*/false);
      if (!shorter || shorter->verdict != finding.verdict) continue;
      finding = std::move(*shorter);
      return;
    }
  }

  Machine& machine_;
  const SearchOptions& options_;
  Budget& budget_;
  SearchResult result_;
  uint64_t steps_ = 0;
  bool used_team_ = false;
  bool exhausted_ = false;
};

}  // namespace

SearchResult SearchWithCache(Machine& machine, const SearchOptions& options, Budget& budget) {
  CachedSearch search(machine, options, budget);
  return search.Run();
}

}  // namespace poolproof
