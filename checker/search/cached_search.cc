#include <algorithm>
#include <utility>

#include "checker/search/examine.h"
#include "checker/search/explorer.h"
#include "checker/search/races.h"
#include "checker/search/strategies.h"
#include "checker/search/team.h"
#include "checker/search/walk.h"

namespace poolproof {
namespace {

// Work is counted in steps, not seconds, so that the result is the same on every machine.
constexpr uint64_t kWorkBeforeTeam = 5000;
constexpr uint64_t kWorkAfterFailure = 20'000;
constexpr uint64_t kFirstRaceCheck = 1 << 14;
constexpr uint64_t kWorkToShorten = 200'000;
constexpr uint32_t kMaxSwitchesToShorten = 3;

class CachedSearch {
 public:
  CachedSearch(Machine& machine, const SearchOptions& options, Budget& budget)
      : machine_(machine), options_(options), budget_(budget) {}

  Evidence Run() {
    Evidence evidence = SearchInPasses(options_.jobs);
    // Which failure a team finds first is a matter of timing.
    if (evidence.suspect && used_team_ && !options_.keep_going && !budget_.Spent()) {
      if (Evidence repeatable = SearchInPasses(1); repeatable.suspect) {
        evidence = std::move(repeatable);
      }
    }
    if (evidence.suspect && !evidence.exhausted) Shorten(*evidence.suspect);
    evidence.steps = steps_;
    return evidence;
  }

 private:
  enum class End { kExhausted, kStopped, kLearned };

  uint64_t work() const { return machine_.step().work; }

  Evidence SearchInPasses(uint32_t jobs) {
    machine_.ForgetLessons(options_.rules);
    machine_.Restart(options_.rules);
    steps_ += LearnByWalking(machine_, budget_);
    for (;;) {
      GraphRecorder recorder(jobs);
      const End end = Explore(recorder, jobs, std::nullopt, options_.max_work);
      if (budget_.Spent()) {
        Evidence none;
        none.states = recorder.state_count();
        return none;
      }
      if (end != End::kLearned) {
        return Examine(machine_, options_.rules, recorder, end == End::kExhausted, budget_);
      }
    }
  }

  End Explore(GraphRecorder& recorder, uint32_t jobs, std::optional<uint32_t> max_switches,
              uint64_t max_work) {
    machine_.Restart(options_.rules);
    const uint64_t start = work();
    const uint64_t first_lessons = machine_.lesson_count();
    uint64_t lessons = first_lessons;
    uint64_t relearn_at = kNoLimit;
    uint64_t race_check_at = options_.keep_going ? kNoLimit : kFirstRaceCheck;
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
      if (jobs > 1 && !team && done >= kWorkBeforeTeam && max_work == kNoLimit) {
        team.emplace(jobs, explorer, budget_);
        used_team_ = true;
      }
    }
    team.reset();
    if (machine_.lesson_count() != first_lessons) return End::kLearned;
    return exhausted ? End::kExhausted : End::kStopped;
  }

  // Looks for the same verdict with the fewest preemptions.
  void Shorten(Suspect& suspect) {
    if (!IsBug(suspect.verdict)) return;
    const uint64_t end = work() + kWorkToShorten;
    for (uint32_t switches = 0; switches <= kMaxSwitchesToShorten && work() < end;) {
      GraphRecorder recorder(1);
      if (Explore(recorder, 1, switches, end - work()) == End::kLearned) {
        if (budget_.Spent()) return;
        continue;
      }
      ++switches;
      std::optional<Suspect> shorter =
          Examine(machine_, options_.rules, recorder, /*is_whole=*/false, budget_).suspect;
      if (!shorter || shorter->verdict != suspect.verdict) continue;
      suspect = std::move(*shorter);
      return;
    }
  }

  Machine& machine_;
  const SearchOptions& options_;
  Budget& budget_;
  uint64_t steps_ = 0;
  bool used_team_ = false;
};

}  // namespace

Evidence SearchWithCache(Machine& machine, const SearchOptions& options, Budget& budget) {
  return CachedSearch(machine, options, budget).Run();
}

}  // namespace poolproof
