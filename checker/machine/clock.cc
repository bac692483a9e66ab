#include "checker/machine/clock.h"

#include <algorithm>
#include <span>

namespace poolproof {

void Clock::AdvanceTo(Instant deadline) {
  if (deadline <= state_.now) return;
  journal_.Edit(state_).now += (deadline - state_.now + kTick - 1) / kTick * kTick;
}

void Clock::NoteReading() {
  if (!state_.was_read) journal_.Edit(state_).was_read = true;
}

void Clock::Hold(uint64_t place, Instant instant) {
  journal_.Edit(held_[state_.held]) = {place, instant};
  ++journal_.Edit(state_).held;
}

void Clock::Drop(uint64_t place) {
  Held* const entry = std::ranges::find(held_, held_ + state_.held, place, &Held::place);
  journal_.Edit(*entry) = held_[--journal_.Edit(state_).held];
}

Fingerprint Clock::FingerprintOfOrder() const {
  const std::span<const Held> held(held_, state_.held);
  future_.resize(0);
  for (const Held& entry : held) {
    if (entry.instant > state_.now) future_.push_back(entry.instant);
  }
  std::ranges::sort(future_);

  const auto rank = [&](Instant instant) -> int64_t {
    if (instant > state_.now) return std::ranges::lower_bound(future_, instant) - future_.begin();
    if (!state_.was_read || instant == state_.now) return -1;
    return state_.now - instant < kLeap ? -2 : -3;
  };
  Fingerprint sum = 0;
  for (const Held& entry : held) sum += FingerprintOfPair(~entry.place, rank(entry.instant));
  return sum;
}

}  // namespace poolproof
