// What a report says of each kind of failure, beyond the schedule.

#ifndef POOLPROOF_CHECKER_REPORT_FINDINGS_H_
#define POOLPROOF_CHECKER_REPORT_FINDINGS_H_

#include "checker/report/phrases.h"
#include "checker/report/recording.h"
#include "checker/report/story.h"

namespace poolproof {

// Sets the summary and the findings of a story that has its steps.
void Explain(const Recording& recording, Phrases& phrases, Story& story);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_REPORT_FINDINGS_H_
