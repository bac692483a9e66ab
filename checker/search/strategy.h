#ifndef POOLPROOF_CHECKER_SEARCH_STRATEGY_H_
#define POOLPROOF_CHECKER_SEARCH_STRATEGY_H_

#include <cstdint>

namespace poolproof {

inline constexpr uint32_t kMaxJobs = 64;

enum class Strategy {
  kReduced,     // Remembers states, with every reduction.
  kUnreduced,   // Remembers states, byte for byte, and switches threads at every operation.
  kRelacyFull,  // Relacy's own schedulers and race detector, which remember nothing.
  kRelacyRandom,
};

struct SearchOptions {
  Strategy strategy = Strategy::kReduced;
  uint32_t jobs = 1;
  uint64_t executions = 100'000;  // The most that Relacy's schedulers run.
  bool keep_going = false;        // Past the first failure, to find every kind there is.
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_STRATEGY_H_
