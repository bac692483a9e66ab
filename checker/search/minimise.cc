#include "checker/search/minimise.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace poolproof {
namespace {

constexpr uint64_t kMaxWork = 30'000;

ptrdiff_t EndOfTurn(const Schedule& schedule, ptrdiff_t start) {
  const auto& all = schedule.operations;
  ptrdiff_t end = start;
  while (end < std::ssize(all) && all[end].thread == all[start].thread) ++end;
  return end;
}

// Each lacks the turn that begins at `start`: it has joined the thread's next turn, or its
// previous one, or is dropped if it was the last.
std::vector<Schedule> WithoutTurn(const Schedule& schedule, ptrdiff_t start) {
  const ptrdiff_t end = EndOfTurn(schedule, start);
  const auto is_own = [thread = schedule.operations[start].thread](const auto& operation) {
    return operation.thread == thread;
  };
  std::vector<Schedule> variants(2, schedule);
  auto& later = variants[0].operations;
  const auto next = std::find_if(later.begin() + end, later.end(), is_own);
  const auto moved = std::rotate(later.begin() + start, later.begin() + end, next);
  if (next == later.end()) later.erase(moved, next);

  auto& earlier = variants[1].operations;
  const auto previous = std::find_if(earlier.rend() - start, earlier.rend(), is_own);
  if (previous == earlier.rend()) {
    variants.pop_back();
  } else {
    std::rotate(previous.base(), earlier.begin() + start, earlier.begin() + end);
  }
  return variants;
}

}  // namespace

Schedule Minimise(Machine& machine, const Outcome& original) {
  Schedule schedule = original.schedule;
  if (schedule.cycle_start) return schedule;
  const uint64_t work_limit = machine.step().work + kMaxWork;
  const auto adopt = [&](const Schedule& variant) {
    Outcome outcome = Replay(machine, variant);
    if (outcome.failure != original.failure || outcome.spurious_steps > original.spurious_steps) {
      return false;
    }
    schedule = std::move(outcome.schedule);
    return true;
  };
  for (ptrdiff_t start = 0;
       start < std::ssize(schedule.operations) && machine.step().work < work_limit;) {
    start =
        std::ranges::any_of(WithoutTurn(schedule, start), adopt) ? 0 : EndOfTurn(schedule, start);
  }
  return schedule;
}

}  // namespace poolproof
