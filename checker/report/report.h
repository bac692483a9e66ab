// The result of one check, and the forms that it can be written in.

#ifndef POOLPROOF_CHECKER_REPORT_REPORT_H_
#define POOLPROOF_CHECKER_REPORT_REPORT_H_

#include <optional>
#include <span>
#include <string>

#include "checker/report/source_line.h"
#include "checker/report/story.h"
#include "checker/search/search.h"

namespace poolproof {

struct Report {
  const std::string& summary() const { return story ? story->summary : result.message; }

  std::string scenario;
  SearchResult result;
  bool is_replay = false;
  std::optional<Story> story = {};
  std::optional<Coverage> coverage = {};
  std::string saved_schedule = {};
  std::string replay_command = {};
};

// The verdict, its reason, and every bound that applied.
std::string VerdictLine(const Report& report);

std::string AsText(const Report& report, bool in_colour);
std::string AsJson(const Report& report);

// One page that needs no other file. It holds the sources, which are read now.
std::string AsHtml(const Report& report);

// JUnit XML, with a test case for each report.
std::string AsJunit(const std::string& suite, std::span<const Report> reports);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_REPORT_REPORT_H_
