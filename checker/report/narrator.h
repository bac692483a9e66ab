// Picks from a recording what a reader needs, and puts it into words.

#ifndef POOLPROOF_CHECKER_REPORT_NARRATOR_H_
#define POOLPROOF_CHECKER_REPORT_NARRATOR_H_

#include <optional>

#include "checker/report/recording.h"
#include "checker/report/story.h"

namespace poolproof {

// Requires a recording that ends in a failure. `cycle_start` is the schedule's.
Story Narrate(const Recording& recording, std::optional<size_t> cycle_start);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_REPORT_NARRATOR_H_
