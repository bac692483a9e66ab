// A schedule as one word, which can travel in a command or in a file. docs/command-line.md has
// the format.

#ifndef POOLPROOF_CHECKER_CLI_SAVED_SCHEDULE_H_
#define POOLPROOF_CHECKER_CLI_SAVED_SCHEDULE_H_

#include <string>
#include <string_view>

#include "checker/abi/verdict.h"
#include "checker/search/schedule.h"

namespace poolproof {

struct SavedSchedule {
  bool operator==(const SavedSchedule&) const = default;

  Verdict verdict = Verdict::kAssertion;  // What it ended in when it was saved.
  std::string scenario;
  Schedule schedule;
};

std::string Encode(const SavedSchedule& saved);

// Reads every version there has been. Throws std::runtime_error with the cause.
SavedSchedule Decode(std::string_view text);

// `argument` is a schedule, or the path of a file that holds one.
SavedSchedule LoadSchedule(const std::string& argument);

// Appends the checksum.
std::string Seal(std::string_view body);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_CLI_SAVED_SCHEDULE_H_
