// Gives each search its verdict. Nothing else grants `verified`.

#ifndef POOLPROOF_CHECKER_SEARCH_JUDGE_H_
#define POOLPROOF_CHECKER_SEARCH_JUDGE_H_

#include <fmt/format.h>

#include <optional>
#include <string>
#include <utility>

#include "checker/machine/machine.h"
#include "checker/search/budget.h"
#include "checker/search/evidence.h"

namespace poolproof {

struct Judgement {
  Verdict verdict = Verdict::kIncomplete;
  std::string message = {};               // If the schedule does not tell it.
  std::optional<Schedule> schedule = {};  // Whose replay gives the verdict.
  bool is_unconfirmed = false;            // The suspect's replay did not fail.
};

// A failure counts only if its replay fails too.
Judgement Judge(Machine& machine, const Evidence& evidence, Budget& budget);

// `verified` needs an exhausted search that left nothing out and met no failure.
inline Judgement JudgeWithoutSuspect(const Evidence& evidence, const std::string& why_it_stopped) {
  const auto incomplete = [](std::string message) {
    return Judgement{Verdict::kIncomplete, std::move(message)};
  };
  if (!why_it_stopped.empty()) return incomplete(why_it_stopped);
  if (!evidence.failures.empty()) {
    return incomplete(fmt::format("the search met a failure (`{}`), but found no path to it",
                                  Name(*evidence.failures.begin())));
  }
  if (!evidence.narrowed.empty()) return incomplete(*evidence.narrowed.begin());
  if (!evidence.exhausted) return incomplete("the search stopped early");
  return {Verdict::kVerified};
}

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_JUDGE_H_
