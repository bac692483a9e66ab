#ifndef POOLPROOF_CHECKER_MACHINE_HELD_LOCKS_H_
#define POOLPROOF_CHECKER_MACHINE_HELD_LOCKS_H_

#include <algorithm>
#include <cstdint>
#include <span>

#include "checker/abi/kernel.h"
#include "checker/machine/effects.h"
#include "checker/machine/fingerprint.h"
#include "checker/machine/journal.h"

namespace poolproof {

// Which thread holds which lock. A reader that holds one twice is listed twice.
class HeldLocks {
 public:
  struct Hold {
    Address lock;
    kernel::ThreadId owner;
    kernel::Holding holding;
    kernel::LockRules rules;
  };

  explicit HeldLocks(Journal& journal) : journal_(journal) {}

  void Add(const Hold& hold) { journal_.Edit(holds_[journal_.Edit(count_)++]) = hold; }

  void Remove(Address lock, kernel::ThreadId owner) {
    if (Hold* const hold = Find(lock, owner))
      journal_.Edit(*hold) = holds_[--journal_.Edit(count_)];
  }

  std::span<Hold> all() const { return {holds_, count_}; }

  // Null if there is none.
  Hold* Find(Address lock, kernel::ThreadId owner) const {
    for (Hold& hold : all()) {
      if (hold.lock == lock && hold.owner == owner) return &hold;
    }
    return nullptr;
  }

  // Returns 0 if the range holds none.
  Address FindIn(Address start, uint64_t size) const {
    for (const Hold& hold : all()) {
      if (hold.lock - start < size) return hold.lock;
    }
    return 0;
  }

  // Only a mutex counts.
  bool AnyHeldBy(Slot slot) const {
    return std::ranges::any_of(all(), [&](const Hold& hold) {
      return hold.owner == slot + 1 && hold.holding == kernel::Holding::kMutex;
    });
  }

  // A mutex has its owner in the program's memory already.
  Fingerprint fingerprint() const {
    Fingerprint sum = 0;
    for (const Hold& hold : all()) {
      if (hold.holding != kernel::Holding::kMutex) sum += FingerprintOf(&hold, sizeof hold, kSeed);
    }
    return sum;
  }

 private:
  static constexpr uint64_t kSeed = 0x10C5;  // Keeps a hold apart from a word of memory.

  Journal& journal_;
  Hold* const holds_ = Reserve<Hold>(UINT32_MAX / 2);
  uint64_t count_ = 0;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_HELD_LOCKS_H_
