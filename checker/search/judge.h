// Gives each search its verdict. Nothing else grants `verified`.

#ifndef POOLPROOF_CHECKER_SEARCH_JUDGE_H_
#define POOLPROOF_CHECKER_SEARCH_JUDGE_H_

#include <optional>
#include <string>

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

// A failure counts only if its replay fails too, and `verified` needs an exhausted search that
// left nothing out and met no failure.
Judgement Judge(Machine& machine, const Evidence& evidence, Budget& budget);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_JUDGE_H_
