#ifndef POOLPROOF_CHECKER_REPORT_LOCK_HELPERS_H_
#define POOLPROOF_CHECKER_REPORT_LOCK_HELPERS_H_

#include "checker/report/recording.h"

namespace poolproof {

// Moves each lock and unlock out of the program's own guard classes and wrappers, whose lines are
// the same for every caller, and into the function that holds the lock from one to the other.
void SkipLockHelpers(Recording& recording);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_REPORT_LOCK_HELPERS_H_
