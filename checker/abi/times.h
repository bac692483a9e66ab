// How a program that reads a clock holds times, and asks the machine to calculate with them.
//
// In place of a time, or of a number that was worked out from one, it holds a handle. So copying
// one, by any means, needs no help. A handle is a NaN, which lets it stand for a float as well.

#ifndef POOLPROOF_CHECKER_ABI_TIMES_H_
#define POOLPROOF_CHECKER_ABI_TIMES_H_

#include <cstdint>

namespace poolproof {

// A handle of 32 bits is a tag and an index. One of 64 bits has a mark above that, and is also
// the mantissa of a long double.
inline constexpr int kHandleIndexBits = 20;
inline constexpr uint32_t kHandleTag = 0x7FD;
inline constexpr uint32_t kHandleMark = 0xFFFA'D1CE;

enum class Number : uint8_t { kInt32, kUint32, kFloat, kInt64, kUint64, kDouble };

constexpr bool IsNarrow(Number type) { return type <= Number::kFloat; }
constexpr bool IsReal(Number type) { return type == Number::kFloat || type == Number::kDouble; }
constexpr bool IsUnsigned(Number type) {
  return type == Number::kUint32 || type == Number::kUint64;
}

enum class Arithmetic : uint16_t {
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kDivideDown,  // Rounds down, as a shift does.
  kRemainder,
  kConvert,
  kFloor,
  kCeiling,
  kRound,
  // These give 0 or 1.
  kLess,
  kLessOrEqual,
  kEqual,
  kUnequal,
  // These give a plain number.
  kShow,  // For printing, where any plausible one will do.
  kFix,   // For a use that the machine cannot follow.
};

// Travels as a 64-bit integer, as do the bits of its operands and result.
struct Calculation {
  Arithmetic arithmetic;
  Number from = Number::kInt64;
  Number to = Number::kInt64;
  uint32_t instruction = 0;  // Tells it from the others in the program.
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_ABI_TIMES_H_
