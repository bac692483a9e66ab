#include "checker/machine/concrete_time.h"

#include <algorithm>

namespace poolproof {

void ConcreteTime::AdvanceTo(Instant deadline) {
  if (deadline > now_) journal_.Edit(now_) += (deadline - now_ + kTick - 1) / kTick * kTick;
}

Fingerprint ConcreteTime::FingerprintOfOrder(std::span<const HeldTime> held) const {
  future_.resize(0);
  for (const HeldTime& entry : held) {
    const auto instant = static_cast<Instant>(entry.bits);
    if (instant > now_) future_.push_back(instant);
  }
  std::ranges::sort(future_);

  Fingerprint sum = 0;
  for (const HeldTime& entry : held) {
    const auto instant = static_cast<Instant>(entry.bits);
    const int64_t rank =
        instant > now_ ? std::ranges::lower_bound(future_, instant) - future_.begin() : -1;
    sum += FingerprintOfPair(~entry.place, rank);
  }
  return sum;
}

}  // namespace poolproof
