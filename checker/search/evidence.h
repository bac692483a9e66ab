// What a search found, before the judge has given it a verdict.

#ifndef POOLPROOF_CHECKER_SEARCH_EVIDENCE_H_
#define POOLPROOF_CHECKER_SEARCH_EVIDENCE_H_

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "checker/abi/layout.h"
#include "checker/abi/verdict.h"
#include "checker/search/schedule.h"

namespace poolproof {

// Gathered over all executions.
struct Observations {
  void AddNotes(std::string_view notes);
  void AddRace(Address address);
  void Add(const Observations& other);

  uint64_t states = 0;  // For Relacy's schedulers, which remember none: executions.
  uint64_t steps = 0;   // Including those of the searches thrown away.

  std::set<std::string> bounds;
  std::set<std::string> narrowed;
  std::set<std::string> reached;
  std::set<std::string> must_reach;
  std::string sizes;
  std::string properties;

  // Complete only with `keep_going`.
  std::set<Verdict> failures;
  std::set<Address> racy_globals;  // Other addresses vary by strategy.
};

// A failure on the word of the search alone.
struct Suspect {
  Verdict verdict;
  Schedule schedule;
};

struct Evidence : Observations {
  bool exhausted = false;  // Every execution was seen, and judged for races.
  std::optional<Suspect> suspect;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_EVIDENCE_H_
