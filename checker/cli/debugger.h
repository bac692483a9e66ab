#ifndef POOLPROOF_CHECKER_CLI_DEBUGGER_H_
#define POOLPROOF_CHECKER_CLI_DEBUGGER_H_

#include <optional>

#include "checker/search/replay.h"

namespace poolproof {

// Replays the schedule, and raises SIGTRAP on the stack of the thread that fails: at the second
// access of `race` if there is one, and in each thread in turn after a deadlock or a livelock.
void TrapAtFailure(Machine& machine, const Schedule& schedule,
                   std::optional<RaceDetector::Race> race);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_CLI_DEBUGGER_H_
