// The program's clock.
//
// Time stands still until a wait times out, a thread sleeps or a reading leaps ahead. It starts at
// a value that ordinary data does not resemble, so the instants a program holds can be found. A
// state records how they are ordered, not what they are, which keeps polling loops finite.

#ifndef POOLPROOF_CHECKER_MACHINE_CLOCK_H_
#define POOLPROOF_CHECKER_MACHINE_CLOCK_H_

#include <cstdint>

#include "checker/abi/kernel.h"
#include "checker/machine/fingerprint.h"
#include "checker/machine/journal.h"

namespace poolproof {

class Clock {
 public:
  using Instant = kernel::Instant;

  static constexpr Instant kStart = 1'800'000'000'000'000'357;
  static constexpr Instant kEnd = kStart + (Instant{1} << 59);
  static constexpr Instant kLeap = Instant{7} * 24 * 3600 * 1'000'000'000;

  explicit Clock(Journal& journal) : journal_(journal) {}

  static bool IsInstant(uint64_t value) {
    return value - kStart < kEnd - kStart && (value - kStart) % kTick == 0;
  }

  // What stands for `value` in a fingerprint.
  static uint64_t Blur(uint64_t value) { return IsInstant(value) ? kStart : value; }

  Instant now() const { return state_.now; }
  void AdvanceTo(Instant deadline);

  // Called once the user's own code reads the clock, and so may tell one past instant from another.
  void NoteReading();

  // The program holds, or no longer holds, `instant` at `place`.
  void Hold(uint64_t place, Instant instant);
  void Drop(uint64_t place);

  Fingerprint fingerprint() const { return state_.held == 0 ? 0 : FingerprintOfOrder(); }

 private:
  static constexpr Instant kTick = 1000;

  struct Held {
    uint64_t place;
    Instant instant;
  };
  struct State {
    Instant now = kStart;
    uint32_t held = 0;
    bool was_read = false;
  };

  Fingerprint FingerprintOfOrder() const;

  Journal& journal_;
  State state_;
  Held* const held_ = Reserve<Held>(UINT32_MAX);
  mutable PagedVector<Instant> future_;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_CLOCK_H_
