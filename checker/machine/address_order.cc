#include "checker/machine/address_order.h"

#include <algorithm>

namespace poolproof {

bool AddressOrder::IsLower(Address block, Address other) {
  if (!Knows({block, other}) && !Knows({other, block})) {
    const Pair pair = step_.Choose(2) == 0 ? Pair{block, other} : Pair{other, block};
    Settle(pair);
    step_.Show({Event::Kind::kOperation, Operation::kFindLower, pair.lower, 0, pair.higher});
  }
  return Knows({block, other});
}

void AddressOrder::EndStep() {
  for (uint64_t index = count_; index-- > 0;) {
    const Pair pair = pairs_[index];
    if (!heap_.IsForgotten(pair.lower) && !heap_.IsForgotten(pair.higher)) continue;
    journal_.Edit(fingerprint_) -= FingerprintOfPair(pair.higher, ~pair.lower);
    journal_.Edit(pairs_[index]) = pairs_[--journal_.Edit(count_)];
  }
}

bool AddressOrder::Knows(Pair pair) const {
  return std::ranges::find(known(), pair) != known().end();
}

void AddressOrder::Settle(Pair pair) {
  for (const Pair above : known()) {
    if (above.lower == pair.higher) Add({pair.lower, above.higher});
  }
  Add(pair);
  for (const Pair below : known()) {
    if (below.higher != pair.lower) continue;
    for (const Pair above : known()) {
      if (above.lower == pair.lower) Add({below.lower, above.higher});
    }
  }
}

void AddressOrder::Add(Pair pair) {
  if (Knows(pair)) return;
  journal_.Edit(pairs_[journal_.Edit(count_)++]) = pair;
  journal_.Edit(fingerprint_) += FingerprintOfPair(pair.higher, ~pair.lower);
}

}  // namespace poolproof
