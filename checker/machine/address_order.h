// Which of two blocks lies lower. An allocator may put them either way round, so the order is
// chosen when the program first asks, in every way that agrees with the earlier answers.

#ifndef POOLPROOF_CHECKER_MACHINE_ADDRESS_ORDER_H_
#define POOLPROOF_CHECKER_MACHINE_ADDRESS_ORDER_H_

#include <cstdint>
#include <span>

#include "checker/machine/fingerprint.h"
#include "checker/machine/heap.h"
#include "checker/machine/journal.h"
#include "checker/machine/step.h"

namespace poolproof {

class AddressOrder {
 public:
  AddressOrder(Journal& journal, const Heap& heap, Step& step)
      : journal_(journal), heap_(heap), step_(step) {}

  // Takes the starts of two different blocks.
  bool IsLower(Address block, Address other);

  // Drops what is known of the blocks that the program can no longer name.
  void EndStep();

  Fingerprint fingerprint() const { return fingerprint_; }

 private:
  struct Pair {
    bool operator==(const Pair&) const = default;

    Address lower;
    Address higher;
  };

  std::span<const Pair> known() const { return {pairs_, count_}; }
  bool Knows(Pair pair) const;
  void Settle(Pair pair);
  void Add(Pair pair);

  Journal& journal_;
  const Heap& heap_;
  Step& step_;
  Pair* const pairs_ = Reserve<Pair>(UINT32_MAX);  // With all that follow from them.
  uint64_t count_ = 0;
  Fingerprint fingerprint_ = 0;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_ADDRESS_ORDER_H_
