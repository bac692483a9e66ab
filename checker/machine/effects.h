// What a step did that bears on data races: its accesses, and the happens-before edges it made.

#ifndef POOLPROOF_CHECKER_MACHINE_EFFECTS_H_
#define POOLPROOF_CHECKER_MACHINE_EFFECTS_H_

#include <algorithm>
#include <cstdint>
#include <span>

#include "checker/abi/layout.h"
#include "checker/machine/pages.h"

namespace poolproof {

// A thread's place in the machine. It is used again once the thread has been joined.
using Slot = uint32_t;
inline constexpr Slot kSlotCount = 256;
inline constexpr uint32_t kMaxThreads = 64;  // At once.

// Anything that can know of an access and pass that knowledge on.
using Agent = uint64_t;
inline constexpr uint32_t kMaxStoreAge = 256;

// A lock, or the store to an atomic that has `age` later stores.
constexpr Agent ObjectAgent(Address object, uint32_t age = 0) {
  return object * kMaxStoreAge + age;
}
constexpr Agent ThreadAgent(Slot slot) { return slot; }
// What the thread knew at its last release fence, and what its next acquire fence will tell it.
constexpr Agent ReleaseFenceAgent(Slot slot) { return kSlotCount + slot; }
constexpr Agent AcquireFenceAgent(Slot slot) { return 2 * kSlotCount + slot; }
// In format 1, the single order of seq_cst operations. It orders no plain access.
inline constexpr Agent kSequentialAgent = Agent{3} * kSlotCount;

struct Effect {
  enum Kind : uint32_t {
    // Accesses to the `size` bytes at `target`.
    kRead,
    kWrite,
    kAtomicRead,
    kAtomicWrite,
    kRenew,   // Those bytes, and the agents in them, belong to a new object.
    kSwitch,  // The accesses that follow are by the thread in slot `target`.
    kFlow,    // Agent `target` learns what agent `source` knows.
    kForget,  // Agent `target` knows nothing.
  };
  static constexpr int kAccessKinds = 4;

  bool is_access() const { return kind < kAccessKinds; }
  uint64_t size() const { return source; }
  Address end() const { return target + source; }

  uint64_t target;
  uint64_t source : 56;
  uint64_t kind : 8;
};

// Whether two accesses to one byte race, unless one happens before the other.
constexpr bool Conflict(uint32_t first, uint32_t second) {
  const bool writes = ((first | second) & Effect::kWrite) != 0;
  const bool both_atomic = (first & second & Effect::kAtomicRead) != 0;
  return writes && !both_atomic;
}

class Effects {
 public:
  void Add(Effect::Kind kind, uint64_t target, uint64_t source = 0) {
    // Two plain stores, where assigning the bit-fields would read the old bytes first.
    auto* words = reinterpret_cast<uint64_t*>(effects_.Grow(1));
    words[0] = target;
    words[1] = source | uint64_t{kind} << 56;
  }

  // Merges each run of accesses into sorted, disjoint ranges, so that a loop takes little room.
  void Compact();

  void Assign(std::span<const Effect> effects) {
    Clear();
    std::ranges::copy(effects, effects_.Grow(effects.size()));
  }

  void Clear() {
    effects_.resize(0);
    compacted_ = 0;
  }

  std::span<const Effect> all() const { return {effects_.begin(), effects_.end()}; }

 private:
  PagedVector<Effect> effects_;
  size_t compacted_ = 0;  // Where the last run began at the last compaction.
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_EFFECTS_H_
