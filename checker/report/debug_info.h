// The program's source positions and types, read from the table that the instrumenter left in it.

#ifndef POOLPROOF_CHECKER_REPORT_DEBUG_INFO_H_
#define POOLPROOF_CHECKER_REPORT_DEBUG_INFO_H_

#include <boost/container/static_vector.hpp>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "checker/abi/layout.h"
#include "checker/report/source_line.h"

namespace poolproof {

// See checker/instrument/debug_types.h.
struct Type {
  enum class Kind {
    kOpaque,
    kSigned,
    kUnsigned,
    kBool,
    kFloat,
    kEnum,
    kPointer,
    kArray,
    kVector,
    kRecord,
  };
  struct Member {
    std::string name;
    uint64_t offset;
    const Type* type;
  };

  Kind kind = Kind::kOpaque;
  std::string name;
  uint64_t size = 0;
  const Type* element = nullptr;
  std::vector<Member> members;
};

// One function's part in a call stack.
struct Location {
  SourceLine source;
  std::string_view owner;  // The function's class.
  bool in_library = false;
  const Location* inlined_at = nullptr;
  const Type* allocates = nullptr;
};

// What matters of a thread's stack.
struct Position {
  using Stack = boost::container::static_vector<const Location*, 16>;

  bool operator==(const Position&) const = default;

  SourceLine line() const { return stack.empty() ? SourceLine{} : stack.front()->source; }
  std::vector<SourceLine> Lines() const;

  Stack stack;                     // The user's own, innermost first.
  const Location* call = nullptr;  // In the library function that the innermost of those called.
  const Type* allocates = nullptr;
  bool counts_owners = false;  // It is in the workings of std::shared_ptr.
};

class DebugInfo {
 public:
  struct Variable {
    std::string_view name;  // Empty unless the user declared it.
    const Type* type;
  };

  // Reads the table at the first call.
  static const DebugInfo& Get();

  Position PositionOf(const Frame* frame) const;
  Variable VariableAt(Site site) const { return sites_[site].variable; }

  // Of the user's code, in every execution so far.
  Coverage MeasureCoverage() const;

 private:
  struct SiteEntry {
    const Location* location;
    Variable variable;
  };
  struct Block {
    int function;
    std::vector<std::pair<int, int>> lines;
  };

  DebugInfo();

  std::vector<std::string> strings_;
  std::vector<Type> types_;
  std::vector<Location> locations_;
  std::vector<SiteEntry> sites_;
  std::vector<Block> blocks_;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_REPORT_DEBUG_INFO_H_
