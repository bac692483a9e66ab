// A result, as text or as JSON.

#ifndef POOLPROOF_CHECKER_REPORT_REPORT_H_
#define POOLPROOF_CHECKER_REPORT_REPORT_H_

#include <optional>
#include <string>
#include <vector>

#include "checker/report/debug_info.h"
#include "checker/report/trace.h"
#include "checker/search/search.h"

namespace poolproof {

struct Report {
  std::string scenario;
  SearchResult result;
  std::vector<TraceEntry> trace;
  std::optional<Coverage> coverage;
};

std::string AsText(const Report& report);
std::string AsJson(const Report& report);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_REPORT_REPORT_H_
