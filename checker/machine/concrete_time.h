// The time of a program in which only the standard library reads the clock, to set and test the
// deadlines of waits. A schedule of format 1 has it whatever the program does.
//
// Time stands still until a wait times out or a thread sleeps. It starts at a value that ordinary
// data does not resemble, so the instants a program holds can be found. A state records how they
// are ordered, not what they are, which keeps polling loops finite.

#ifndef POOLPROOF_CHECKER_MACHINE_CONCRETE_TIME_H_
#define POOLPROOF_CHECKER_MACHINE_CONCRETE_TIME_H_

#include <cstdint>
#include <span>

#include "checker/abi/kernel.h"
#include "checker/machine/fingerprint.h"
#include "checker/machine/journal.h"
#include "checker/machine/timeline.h"

namespace poolproof {

class ConcreteTime {
 public:
  using Instant = kernel::Instant;

  static constexpr Instant kStart = 1'800'000'000'000'000'357;
  static constexpr Instant kEnd = kStart + (Instant{1} << 59);

  explicit ConcreteTime(Journal& journal) : journal_(journal) {}

  static bool IsInstant(uint64_t value) {
    return value - kStart < kEnd - kStart && (value - kStart) % kTick == 0;
  }

  Instant now() const { return now_; }
  void AdvanceTo(Instant deadline);

  Fingerprint FingerprintOfOrder(std::span<const HeldTime> held) const;

 private:
  static constexpr Instant kTick = 1000;

  Journal& journal_;
  Instant now_ = kStart;
  mutable PagedVector<Instant> future_;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_CONCRETE_TIME_H_
