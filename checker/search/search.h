// Checks the program: explores its executions, and finds a short one that fails if any does.

#ifndef POOLPROOF_CHECKER_SEARCH_SEARCH_H_
#define POOLPROOF_CHECKER_SEARCH_SEARCH_H_

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "checker/machine/machine.h"
#include "checker/search/budget.h"
#include "checker/search/replay.h"
#include "checker/search/strategy.h"

namespace poolproof {

inline constexpr const char* kTimeoutsLastBound = "waits time out only when nothing else can run";

struct SearchResult {
  void AddNotes(std::string_view notes);
  void AddRace(Address address);

  Verdict verdict = Verdict::kVerified;
  std::string message;               // If the schedule does not tell it.
  std::optional<Schedule> schedule;  // Whose replay gives the verdict.

  uint64_t states = 0;  // For Relacy's schedulers, which remember none: executions.
  uint64_t steps = 0;   // Including those of the searches thrown away.
  double seconds = 0;

  std::set<std::string> bounds;
  std::set<std::string> narrowed;
  std::set<std::string> reached;
  std::set<std::string> must_reach;
  std::string sizes;
  std::string properties;

  // Complete only with `keep_going`.
  std::set<Verdict> failures;
  std::set<Address>
      racy_globals;  // The address of each variable. Other addresses vary by strategy.
};

SearchResult Search(Machine& machine, const SearchOptions& options, Budget& budget);

// The two families of strategy. Each leaves its schedule to be confirmed.
SearchResult SearchWithCache(Machine& machine, const SearchOptions& options, Budget& budget);
SearchResult SearchWithRelacy(Machine& machine, const SearchOptions& options, Budget& budget);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_SEARCH_H_
