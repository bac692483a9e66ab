// A failing execution in the words of its source: what every form of report is made from.

#ifndef POOLPROOF_CHECKER_REPORT_STORY_H_
#define POOLPROOF_CHECKER_REPORT_STORY_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "checker/report/source_line.h"

namespace poolproof {

inline std::string ThreadName(uint32_t thread) {
  return thread == 0 ? "main" : "T" + std::to_string(thread);
}

struct Story {
  // A fact about one thread.
  struct Status {
    uint32_t thread;
    std::string text;
  };

  struct Step {
    enum class Kind {
      kAction,
      kSwitch,   // Why the thread stops running.
      kFailure,  // The failure itself, or an access that races.
      kStuck,    // Where a deadlock leaves the thread.
    };

    SourceLine where() const { return stack.empty() ? SourceLine{} : stack.front(); }

    Kind kind;
    uint32_t thread;
    std::string text;
    std::vector<SourceLine> stack;  // The user's own functions, innermost first.
    // Once its operation is over.
    std::vector<Status> locks = {};
    std::vector<Status> waits = {};
  };

  // One of the things that together explain the failure.
  struct Finding {
    std::string text;
    std::vector<SourceLine> stack;
  };

  std::string summary;
  uint32_t thread_count = 1;
  std::vector<Step> steps;
  std::optional<size_t> cycle_start;  // The steps from here on repeat.
  std::vector<Finding> findings;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_REPORT_STORY_H_
