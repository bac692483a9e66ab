#include "checker/search/search.h"

#include <fmt/format.h>

#include "checker/abi/hooks.h"
#include "checker/search/minimise.h"

namespace poolproof {
namespace {

// No failure is reported on the word of the reductions alone.
void Confirm(Machine& machine, const Schedule& schedule, SearchResult& result) {
  ScheduleRecorder recorder;
  const Outcome outcome = Replay(machine, schedule, recorder);
  if (outcome.failure) {
    result.verdict = outcome.failure->verdict;
    result.message = outcome.failure->message;
    const bool ended_early = outcome.operations_done < schedule.operations.size();
    const Schedule& failing = ended_early ? recorder.schedule : schedule;
    result.schedule = IsBug(result.verdict) ? Minimise(machine, failing) : failing;
    return;
  }
  result.message = fmt::format(
      "an execution ended in `{}` but did not do so again, so the program depends on something "
      "that the checker does not control, such as the order of addresses",
      Name(result.verdict));
  result.verdict = Verdict::kUnsupported;
  result.schedule.reset();
}

}  // namespace

void SearchResult::AddNotes(std::string_view notes) {
  while (!notes.empty()) {
    const std::string text(notes.substr(1, notes.find('\0') - 1));
    switch (static_cast<Note>(notes.front())) {
      case Note::kReached:
        reached.insert(text);
        break;
      case Note::kMustReach:
        must_reach.insert(text);
        break;
      case Note::kBound:
        bounds.insert(text);
        break;
      case Note::kNarrowed:
        narrowed.insert(text);
        break;
      case Note::kSizes:
        sizes = text;
        break;
      case Note::kProperties:
        properties = text;
        break;
    }
    notes.remove_prefix(text.size() + 2);
  }
}

void SearchResult::AddRace(Address address) {
  failures.insert(Verdict::kDataRace);
  for (const Variable& global :
       std::span(poolproof_program.globals, poolproof_program.global_count)) {
    if (address - global.address < global.size) racy_globals.insert(global.address);
  }
}

SearchResult Search(Machine& machine, const SearchOptions& options, Budget& budget) {
  const bool remembers = options.strategy == Strategy::kCached;
  machine.SetStopwatch([&] {
    budget.CheckSoon();
    return budget.Spent();
  });
  SearchResult result = (remembers ? SearchWithCache : SearchWithRelacy)(machine, options, budget);
  machine.SetStopwatch(nullptr);
  if (result.verdict == Verdict::kIncomplete && !budget.reason().empty()) result.schedule.reset();
  if (result.schedule) {
    Confirm(machine, Schedule(*result.schedule), result);
    if (!result.schedule && machine.Refine()) return Search(machine, options, budget);
  } else if (!budget.reason().empty()) {
    result.verdict = Verdict::kIncomplete;
    result.message = budget.reason();
  } else if (!result.narrowed.empty()) {
    result.verdict = Verdict::kIncomplete;
    result.message = *result.narrowed.begin();
  }
  if (options.rules.timeouts_last) {
    result.bounds.emplace(kTimeoutsLastBound);
  }
  result.seconds = budget.elapsed_seconds();
  return result;
}

}  // namespace poolproof
