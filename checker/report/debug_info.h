// The program's source positions, read from the table that the instrumenter left in it.

#ifndef POOLPROOF_CHECKER_REPORT_DEBUG_INFO_H_
#define POOLPROOF_CHECKER_REPORT_DEBUG_INFO_H_

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checker/abi/layout.h"

namespace poolproof {

struct SourceLine {
  std::string function;
  std::string file;
  int line = 0;
};

struct Coverage {
  std::set<std::string> functions_entered;
  std::map<std::string, std::map<int, bool>> lines;  // By file and line: whether it has run.
};

class DebugInfo {
 public:
  DebugInfo();

  // The innermost of the user's own lines on this stack.
  std::optional<SourceLine> UserLineOf(const Frame* frame) const;

  // Of the user's code, in every execution so far.
  Coverage MeasureCoverage() const;

 private:
  struct Location {
    int function;
    int file;
    int line;
    bool in_library;
    int inlined_at;
  };
  struct Block {
    int function;
    std::vector<std::pair<int, int>> lines;
  };

  std::vector<std::string> strings_;
  std::vector<Location> locations_;
  std::vector<int> site_locations_;
  std::vector<Block> blocks_;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_REPORT_DEBUG_INFO_H_
