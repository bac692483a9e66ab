#ifndef POOLPROOF_CHECKER_MACHINE_HELD_LOCKS_H_
#define POOLPROOF_CHECKER_MACHINE_HELD_LOCKS_H_

#include <algorithm>
#include <cstdint>

#include "checker/machine/effects.h"
#include "checker/machine/journal.h"

namespace poolproof {

// The addresses of the locks that have an owner. Each holds its owner's slot plus one.
class HeldLocks {
 public:
  explicit HeldLocks(Journal& journal) : journal_(journal) {}

  void Set(Address lock, bool held) {
    if (held) {
      journal_.Edit(locks_[journal_.Edit(count_)++]) = lock;
    } else if (Address* const entry = std::find(locks_, end(), lock); entry != end()) {
      journal_.Edit(*entry) = locks_[--journal_.Edit(count_)];
    }
  }

  // Returns 0 if the range holds none.
  Address FindIn(Address start, uint64_t size) const {
    for (const Address* lock = locks_; lock != end(); ++lock) {
      if (*lock - start < size) return *lock;
    }
    return 0;
  }

  bool AnyHeldBy(Slot slot) const {
    return std::any_of(locks_, end(), [&](Address lock) {
      return *reinterpret_cast<const uint32_t*>(lock) == slot + 1;
    });
  }

 private:
  Address* end() const { return locks_ + count_; }

  Journal& journal_;
  Address* const locks_ = Reserve<Address>(UINT32_MAX);
  uint64_t count_ = 0;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_HELD_LOCKS_H_
