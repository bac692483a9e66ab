#include "checker/machine/clock.h"

#include <algorithm>

#include "checker/machine/store_history.h"
#include "checker/machine/threads.h"

namespace poolproof {

void Clock::Restart(bool is_replay) {
  has_handles = poolproof_reads_clock != 0 && rules_.format > 1;
  timeline_ = is_replay ? static_cast<Timeline*>(&witness_) : &symbolic_;
  if (!has_handles) timeline_ = nullptr;
  witness_.Restart();
  is_replay_ = is_replay;
  is_in_cycle_ = false;
  postponed_.clear();
}

void Clock::Hold(uint64_t place, Instant word) {
  journal_.Edit(held_[held_count_]) = {place, static_cast<uint64_t>(word)};
  ++journal_.Edit(held_count_);
  held_has_changed_ = true;
}

void Clock::Drop(uint64_t place) {
  HeldTime* const entry = std::ranges::find(held_, held_ + held_count_, place, &HeldTime::place);
  journal_.Edit(*entry) = held_[--journal_.Edit(held_count_)];
  held_has_changed_ = true;
}

void Clock::EndSymbolicStep(const StoreHistories& histories) {
  if (!held_has_changed_ && !symbolic_.is_edited() && histories.empty()) return;
  sorted_.assign(held_, held_ + held_count_);
  std::ranges::sort(sorted_, {}, &HeldTime::place);
  // A load may still read these.
  uint64_t place = UINT64_MAX;
  histories.ForEachValue([&](AtomicValue value) {
    for (const uint64_t word : {static_cast<uint64_t>(value), static_cast<uint64_t>(value >> 64)}) {
      if (IsInstant(word)) sorted_.push_back({place, word});
      --place;
    }
  });
  if (!sorted_.empty() || symbolic_.is_edited() || symbolic_.fingerprint() != 0) {
    symbolic_.EndStep(sorted_);
  }
}

void Clock::BeginCycle() {
  is_in_cycle_ = true;
  witness_.BeginCycle();
}

void Clock::EndReplay(const Threads& threads) {
  is_replay_ = false;
  witness_.Freeze();
  if (!is_in_cycle_ || !rules_.timeouts_last || !witness_.holds()) return;
  postponed_ = witness_.FindPostponed();
  for (const Slot slot : threads.slots()) {
    const Pending& pending = threads[slot].pending;
    if (threads[slot].ended || pending.need == Pending::Need::kNothing) continue;
    if (pending.deadline == kernel::kForever || HasPassed(pending.deadline)) continue;
    postponed_.push_back(
        {has_handles ? witness_.TimeUntil(pending.deadline) : pending.deadline - concrete_.now(),
         OccasionOf(*threads[slot].frame)});
  }
  std::ranges::sort(postponed_);
}

bool Clock::Refine(bool was_confirmed) {
  // While the threads go round, real time passes. Whatever that changes first may then happen.
  for (const Postponed& each : postponed_) {
    if (loop_ends_.insert(each.occasion).second) return true;
  }
  return has_handles && (!was_confirmed || !witness_.holds()) && symbolic_.Sharpen();
}

void Clock::ForgetRefinements() {
  loop_ends_.clear();
  symbolic_.Blunt();
}

}  // namespace poolproof
