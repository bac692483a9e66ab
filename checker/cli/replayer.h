// Runs a saved schedule on code that may have changed since.

#ifndef POOLPROOF_CHECKER_CLI_REPLAYER_H_
#define POOLPROOF_CHECKER_CLI_REPLAYER_H_

#include "checker/cli/options.h"
#include "checker/cli/saved_schedule.h"
#include "checker/search/search.h"

namespace poolproof {

// What the program prints in this one execution is shown. Throws std::runtime_error unless the
// schedule still leads to a failure.
SearchResult ReplaySaved(Machine& machine, const SavedSchedule& saved, const CheckOptions& options);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_CLI_REPLAYER_H_
