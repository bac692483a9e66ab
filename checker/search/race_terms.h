// A graph's effects in the small numbers that race analysis works with.
//
// Bytes that every step treats alike form one class. An "access" is a class and a kind of access
// to it, and is numbered only if another thread makes one that conflicts.

#ifndef POOLPROOF_CHECKER_SEARCH_RACE_TERMS_H_
#define POOLPROOF_CHECKER_SEARCH_RACE_TERMS_H_

#include <cstdint>
#include <vector>

#include "checker/search/graph.h"

namespace poolproof {

struct RaceTerms {
  struct Action {
    enum class Kind { kAccess, kRenew, kFlow, kForget };

    Kind kind;
    uint32_t agent = 0;   // The thread that accesses, or the agent that learns or forgets.
    uint32_t source = 0;  // The agent it learns from.
    std::vector<uint32_t> accesses = {};
    std::vector<uint32_t> conflicts = {};  // The accesses that conflict with one of those.
    std::vector<uint32_t> replaces = {};   // The accesses to the bytes it overwrites or renews.
  };

  explicit RaceTerms(const Graph& graph);

  uint32_t agent_count = 0;
  std::vector<std::vector<Address>> places;  // By access: where each range of its class starts.
  std::vector<std::vector<Action>> actions;  // By label.
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_RACE_TERMS_H_
