// The bits of a program's numbers: handles, and plain ones.

#ifndef POOLPROOF_CHECKER_MACHINE_TIME_NUMBERS_H_
#define POOLPROOF_CHECKER_MACHINE_TIME_NUMBERS_H_

#include <cstdint>

#include "checker/abi/times.h"

namespace poolproof {

using Wide = __int128;

// Every reading of a clock is within kLongestRun, about nine years, after kEpoch.
inline constexpr int64_t kEpoch = 1'800'000'000'000'000'000;
inline constexpr int64_t kLongestRun = int64_t{1} << 58;

inline constexpr uint32_t kMaxHandles = 1 << kHandleIndexBits;

constexpr bool HasHandleTag(uint32_t bits) { return bits >> kHandleIndexBits == kHandleTag; }
constexpr bool HasHandleMark(uint64_t bits) {
  return bits >> kHandleIndexBits ==
         (uint64_t{kHandleMark} << (32 - kHandleIndexBits) | kHandleTag);
}
constexpr uint32_t IndexOfHandle(uint64_t bits) { return bits % kMaxHandles; }
constexpr uint64_t HandleOf(uint32_t index, Number type) {
  return (IsNarrow(type) ? 0 : uint64_t{kHandleMark} << 32) | kHandleTag << kHandleIndexBits |
         index;
}

// A long double holds every value of every type exactly.
long double ValueOf(uint64_t bits, Number type);
uint64_t BitsOf(long double value, Number type);

// As the processor does it. Dividing an integer by zero gives zero.
uint64_t CalculatePlainly(Calculation calculation, uint64_t left, uint64_t right);

constexpr Wide DivideDown(Wide dividend, Wide divisor) {
  if (divisor == 1) return dividend;
  const Wide quotient = dividend / divisor;
  return quotient * divisor != dividend && (dividend < 0) != (divisor < 0) ? quotient - 1
                                                                           : quotient;
}

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_TIME_NUMBERS_H_
