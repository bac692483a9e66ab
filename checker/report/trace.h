// What each thread did in one execution.

#ifndef POOLPROOF_CHECKER_REPORT_TRACE_H_
#define POOLPROOF_CHECKER_REPORT_TRACE_H_

#include <optional>
#include <string>
#include <vector>

#include "checker/report/debug_info.h"
#include "checker/search/replay.h"

namespace poolproof {

struct TraceEntry {
  uint32_t thread;
  std::string text;
  std::optional<SourceLine> where;
};

// Replays the schedule.
std::vector<TraceEntry> Trace(Machine& machine, const Schedule& schedule, const DebugInfo& debug);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_REPORT_TRACE_H_
