// The times of a program that reads a clock. A search has SymbolicTime, and a replay TimeWitness.

#ifndef POOLPROOF_CHECKER_MACHINE_TIMELINE_H_
#define POOLPROOF_CHECKER_MACHINE_TIMELINE_H_

#include <cstdint>

#include "checker/abi/times.h"

namespace poolproof {

// An instruction in its calling context.
using Occasion = uint64_t;

// A word of the program's that may have times in it.
struct HeldTime {
  uint64_t place;
  uint64_t bits;
};

// A time that must be fixed is tried at each value, if all are from 0 to below this. The schedule
// has the value, or else this.
inline constexpr uint32_t kFewValues = 16;

// Each operand is a handle or a plain number.
class Timeline {
 public:
  virtual bool IsHandle(uint64_t bits, Number type) const = 0;

  // Any time may have passed since the last reading.
  virtual uint64_t Read(bool by_library) = 0;
  // Lets time pass until the deadline. `is_idle` if no other thread has anything to do.
  virtual void Pass(uint64_t deadline, bool is_idle) = 0;
  virtual bool HasPassed(uint64_t deadline) const = 0;

  // Returns a handle even if the result is certain, so that a search and its replay, which know
  // different things, have handles in the same places.
  virtual uint64_t Calculate(Calculation calculation, uint64_t left, uint64_t right) = 0;
  // The outcome is one choice in the schedule, even if it is certain.
  virtual bool Compare(Calculation calculation, uint64_t left, uint64_t right,
                       Occasion occasion) = 0;
  // For kShow and kFix.
  virtual uint64_t Reveal(Calculation calculation, uint64_t handle) = 0;

 protected:
  ~Timeline() = default;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_TIMELINE_H_
