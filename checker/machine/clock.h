// The program's clock, and the times that the program holds. See docs/time.md.

#ifndef POOLPROOF_CHECKER_MACHINE_CLOCK_H_
#define POOLPROOF_CHECKER_MACHINE_CLOCK_H_

#include <cstdint>
#include <set>
#include <span>
#include <vector>

#include "checker/abi/hooks.h"
#include "checker/abi/kernel.h"
#include "checker/machine/concrete_time.h"
#include "checker/machine/symbolic_time.h"
#include "checker/machine/time_witness.h"

namespace poolproof {

class StoreHistories;
class Threads;

class Clock {
 public:
  using Instant = kernel::Instant;

  Clock(const Rules& rules, Journal& journal, Lessons& lessons, Step& step)
      : rules_(rules),
        journal_(journal),
        concrete_(journal),
        symbolic_(rules, journal, lessons, step, loop_ends_),
        witness_(journal, step) {}

  void Restart(bool is_replay);
  bool is_replay() const { return is_replay_; }

  // Whether a word may have a time in it.
  static bool IsInstant(uint64_t word) {
    if (!has_handles) return ConcreteTime::IsInstant(word);
    return HasHandleTag(static_cast<uint32_t>(word)) || HasHandleTag(word >> 32);
  }
  // What stands for `word` in a fingerprint. The clock's own has the rest.
  static uint64_t Blur(uint64_t word) { return IsInstant(word) ? ConcreteTime::kStart : word; }

  // The program holds, or no longer holds, such a word at `place`.
  void Hold(uint64_t place, Instant word);
  void Drop(uint64_t place);

  void BeginStep() {
    symbolic_.BeginStep();
    held_has_changed_ = false;
  }
  void EndStep(const StoreHistories& histories) {
    if (timeline_ == &symbolic_) EndSymbolicStep(histories);
  }
  Fingerprint fingerprint() const {
    if (timeline_ != nullptr) return symbolic_.fingerprint();
    return held_count_ == 0 ? 0 : concrete_.FingerprintOfOrder({held_, held_count_});
  }

  // Null if time is concrete.
  Timeline* timeline() const { return timeline_; }
  ConcreteTime& concrete() { return concrete_; }
  TimeWitness& witness() { return witness_; }
  // Whether ending the step would save work, by forgetting the readings that nothing holds.
  bool is_crowded() const { return symbolic_.point_count() > kCrowd; }

  bool HasPassed(Instant deadline) const {
    return timeline_ == nullptr ? deadline <= concrete_.now() : timeline_->HasPassed(deadline);
  }

  // Whether time passing there is known to be a way out of a loop that has no other.
  bool EndsLoop(Occasion occasion) const { return loop_ends_.contains(occasion); }

  // As in Machine.
  void BeginCycle();
  void EndReplay(const Threads& threads);
  bool Refine(bool was_confirmed);
  void ForgetRefinements();

 private:
  static constexpr uint32_t kCrowd = 24;

  static inline bool has_handles = false;

  void EndSymbolicStep(const StoreHistories& histories);

  const Rules& rules_;
  Journal& journal_;
  std::set<Occasion> loop_ends_;
  ConcreteTime concrete_;
  SymbolicTime symbolic_;
  TimeWitness witness_;
  Timeline* timeline_ = nullptr;

  HeldTime* const held_ = Reserve<HeldTime>(UINT32_MAX);
  size_t held_count_ = 0;
  bool held_has_changed_ = false;
  bool is_replay_ = false;
  bool is_in_cycle_ = false;
  std::vector<Postponed> postponed_;  // By the last replay's cycle, soonest first.
  std::vector<HeldTime> sorted_;
};

// The call that `frame` is making.
inline Occasion OccasionOf(const Frame& frame) {
  return uint64_t{frame.context} << 32 | frame.site;
}

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_CLOCK_H_
