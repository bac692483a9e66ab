#include "checker/search/judge.h"

#include <fmt/format.h>

#include "checker/search/livelock.h"
#include "checker/search/minimise.h"
#include "checker/search/replay.h"

namespace poolproof {
namespace {

bool IsConfirmed(Machine& machine, const Outcome& outcome, Budget& budget) {
  if (!outcome.failure) return false;
  if (outcome.failure->verdict != Verdict::kLivelock) return true;
  const Loop loop = TestLoop(machine, outcome.schedule, budget);
  return loop == Loop::kTrapped || loop == Loop::kRepeats;
}

}  // namespace

Judgement Judge(Machine& machine, const Evidence& evidence, Budget& budget) {
  const std::optional<Suspect>& suspect = evidence.suspect;
  // A step that ran out of time fails as `incomplete`, and would not do so again.
  if (!suspect || (suspect->verdict == Verdict::kIncomplete && !budget.reason().empty())) {
    return JudgeWithoutSuspect(evidence, budget.reason());
  }
  const Outcome outcome = Replay(machine, suspect->schedule);
  if (IsConfirmed(machine, outcome, budget) && outcome.failure) {
    const Failure& failure = *outcome.failure;
    return {failure.verdict, failure.message,
            IsBug(failure.verdict) ? Minimise(machine, outcome) : outcome.schedule};
  }
  return {
      .verdict = Verdict::kUnsupported,
      .message = fmt::format("an execution ended in `{}` but did not do so again, so the program "
                             "depends on something that the checker does not control",
                             Name(suspect->verdict)),
      .is_unconfirmed = true};
}

}  // namespace poolproof
