// The rules that executions follow: which reductions apply, and which choices there are.

#ifndef POOLPROOF_CHECKER_ABI_RULES_H_
#define POOLPROOF_CHECKER_ABI_RULES_H_

#include <cstdint>
#include <iterator>

namespace poolproof {

// docs/reductions.md has the argument for each.
enum class Reduction : uint32_t {
  kOptimising,
  kBackOff,
  kPrivateCounts,
  kMergedSteps,
  kDeadValues,
  kNewestStores,
  kUnreadStores,
  kFreshReads,
  kStoresInOrder,
  kFoldedStores,
  kUnorderedTimes,
};

// As `--without` takes them.
inline constexpr const char* kReductionNames[] = {
    "optimising",       //
    "back-off",         //
    "private-counts",   //
    "merged-steps",     //
    "dead-values",      //
    "newest-stores",    //
    "unread-stores",    //
    "fresh-reads",      //
    "stores-in-order",  //
    "folded-stores",    //
    "unordered-times",  //
};

using Reductions = uint32_t;
constexpr Reductions SetOf(Reduction reduction) { return 1U << static_cast<uint32_t>(reduction); }

inline constexpr Reductions kEveryReduction = (1U << std::size(kReductionNames)) - 1;

// These settle what counts as an operation, so a schedule means something only together with them.
inline constexpr Reductions kReductionsOfOperations =
    SetOf(Reduction::kBackOff) | SetOf(Reduction::kPrivateCounts);

// The version of the schedule format. Each adds kinds of choice to the one before.
inline constexpr uint32_t kNewestFormat = 2;

// What differs between the computers that a program may run on. Each is searched on its own.
struct Environment {
  bool operator==(const Environment&) const = default;

  static constexpr uint64_t SizeBit(uint64_t size) { return uint64_t{1} << size / 4 % 64; }

  uint32_t cores = 2;
  // A block with one of these SizeBits may take the place of any that is free, even if something
  // still points there.
  uint64_t reused_sizes = 0;
  // Gives other addresses and thread ids. Unless it is 0, ids are used again.
  uint32_t seed = 0;
};

struct Rules {
  bool operator==(const Rules&) const = default;

  bool Has(Reduction reduction) const { return (reductions & SetOf(reduction)) != 0; }

  // Each operation is then a step, and nothing is guessed.
  Rules ForReplay() const {
    Rules rules = *this;
    rules.reductions &= kReductionsOfOperations;
    return rules;
  }

  Reductions reductions = kEveryReduction;
  bool timeouts_last = false;  // A wait times out only when no thread is ready.
  uint32_t format = kNewestFormat;
  bool fixed_addresses = false;  // Blocks lie in one order, and nothing is used again.
  Environment environment = {};
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_ABI_RULES_H_
