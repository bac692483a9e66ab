#ifndef POOLPROOF_CHECKER_SEARCH_STRATEGY_H_
#define POOLPROOF_CHECKER_SEARCH_STRATEGY_H_

#include <cstdint>
#include <vector>

#include "checker/abi/rules.h"

namespace poolproof {

inline constexpr uint32_t kMaxJobs = 64;
inline constexpr uint64_t kNoLimit = UINT64_MAX;

enum class Strategy {
  kCached,      // Remembers states.
  kRelacyFull,  // Relacy's own schedulers and race detector, which remember nothing.
  kRelacyRandom,
};

struct SearchOptions {
  Strategy strategy = Strategy::kCached;
  Rules rules;
  std::vector<uint32_t> cores = {};  // If given, the only counts of cores to search with.
  uint32_t jobs = 1;
  uint64_t executions = 100'000;  // The most that Relacy's schedulers run.
  uint64_t max_work = kNoLimit;   // In steps, for each pass that remembers states.
  bool keep_going = false;        // Past the first failure, to find every kind there is.
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_STRATEGY_H_
