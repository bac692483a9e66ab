#ifndef POOLPROOF_CHECKER_REPORT_SOURCE_LINE_H_
#define POOLPROOF_CHECKER_REPORT_SOURCE_LINE_H_

#include <compare>
#include <map>
#include <set>
#include <string>

namespace poolproof {

struct SourceLine {
  auto operator<=>(const SourceLine&) const = default;

  std::string function;
  std::string file;
  int line = 0;  // 0 if there is none.
};

struct Coverage {
  std::set<std::string> functions_entered;
  std::map<std::string, std::map<int, bool>> lines;  // By file and line: whether it has run.
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_REPORT_SOURCE_LINE_H_
