#ifndef POOLPROOF_CHECKER_SEARCH_SCHEDULE_H_
#define POOLPROOF_CHECKER_SEARCH_SCHEDULE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "checker/abi/rules.h"

namespace poolproof {

// Which thread does each operation. It depends on nothing that a search has learned.
struct Schedule {
  struct Operation {
    bool operator==(const Operation&) const = default;

    uint32_t thread;  // 0 is main, and the rest count up in the order they start.
    std::vector<uint32_t> choices;
  };

  bool operator==(const Schedule&) const = default;

  std::vector<Operation> operations;
  std::optional<size_t> cycle_start;  // In a livelock, the operations from here on repeat.
  Rules rules = Rules().ForReplay();
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_SCHEDULE_H_
