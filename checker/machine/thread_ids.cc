#include "checker/machine/thread_ids.h"

#include <bit>

namespace poolproof {

bool ThreadIds::Assign(Slot slot) {
  if (threads_.slots().size() > given_) {
    journal_.Edit(numbers_[slot]) = journal_.Edit(given_)++;
    return false;
  }
  if (seed_ == 0) return true;

  static_assert(kMaxThreads == 64);
  uint64_t unused = UINT64_MAX >> (kMaxThreads - given_);
  for (const Slot other : threads_.slots()) {
    if (other != slot) unused &= ~(uint64_t{1} << numbers_[other]);
  }
  for (uint32_t passed = step_.Choose(std::popcount(unused)); passed > 0; --passed) {
    unused &= unused - 1;
  }
  journal_.Edit(numbers_[slot]) = std::countr_zero(unused);
  return true;
}

uint64_t ThreadIds::IdOf(Slot slot) const {
  if (seed_ == 0) return slot + 1;
  // The address of a descriptor at the top of a stack.
  const uint64_t number = numbers_[slot];
  const uint64_t page = uint64_t{Scatter(uint64_t{seed_} * kMaxThreads + number, 28)} & ~0x3F00;
  return 0x7F00'0000'06C0 + ((page | number << 8) << 12);
}

Fingerprint ThreadIds::FingerprintOfNumbers() const {
  Fingerprint sum = FingerprintOfPair(kSlotCount, given_);
  for (const Slot slot : threads_.slots()) sum += FingerprintOfPair(slot, numbers_[slot]);
  return sum;
}

}  // namespace poolproof
