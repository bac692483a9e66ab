#include "checker/machine/time_numbers.h"

#include <bit>
#include <cmath>
#include <type_traits>

namespace poolproof {
namespace {

uint64_t Truncate(Wide value, Number type) {
  return IsNarrow(type) ? static_cast<uint32_t>(value) : static_cast<uint64_t>(value);
}

template <typename T>
T Apply(Arithmetic arithmetic, T left, T right) {
  if (arithmetic == Arithmetic::kAdd) return left + right;
  if (arithmetic == Arithmetic::kSubtract) return left - right;
  if constexpr (std::is_floating_point_v<T>) {
    return arithmetic == Arithmetic::kMultiply ? left * right : left / right;
  } else {
    if (arithmetic == Arithmetic::kMultiply) return static_cast<unsigned __int128>(left) * right;
    if (right == 0) return 0;
    if (arithmetic == Arithmetic::kDivideDown) return DivideDown(left, right);
    return arithmetic == Arithmetic::kDivide ? left / right : left % right;
  }
}

}  // namespace

long double ValueOf(uint64_t bits, Number type) {
  switch (type) {
    case Number::kInt32:
      return static_cast<int32_t>(bits);
    case Number::kUint32:
      return static_cast<uint32_t>(bits);
    case Number::kFloat:
      return std::bit_cast<float>(static_cast<uint32_t>(bits));
    case Number::kInt64:
      return static_cast<int64_t>(bits);
    case Number::kUint64:
      return bits;
    case Number::kDouble:
      return std::bit_cast<double>(bits);
  }
}

uint64_t BitsOf(long double value, Number type) {
  if (type == Number::kFloat) return std::bit_cast<uint32_t>(static_cast<float>(value));
  if (type == Number::kDouble) return std::bit_cast<uint64_t>(static_cast<double>(value));
  return std::abs(value) < 0x1p100L ? Truncate(static_cast<Wide>(value), type) : 0;
}

uint64_t CalculatePlainly(Calculation calculation, uint64_t left, uint64_t right) {
  const long double first = ValueOf(left, calculation.from);
  const long double second = ValueOf(right, calculation.from);
  switch (calculation.arithmetic) {
    case Arithmetic::kConvert:
    case Arithmetic::kShow:
    case Arithmetic::kFix:
      return BitsOf(first, calculation.to);
    case Arithmetic::kFloor:
      return BitsOf(std::floor(first), calculation.to);
    case Arithmetic::kCeiling:
      return BitsOf(std::ceil(first), calculation.to);
    case Arithmetic::kRound:
      return BitsOf(std::round(first), calculation.to);
    case Arithmetic::kLess:
      return first < second ? 1 : 0;
    case Arithmetic::kLessOrEqual:
      return first <= second ? 1 : 0;
    case Arithmetic::kEqual:
      return first == second ? 1 : 0;
    case Arithmetic::kUnequal:
      return first != second ? 1 : 0;
    default:
      break;
  }
  if (IsReal(calculation.from)) {
    return BitsOf(
        Apply(calculation.arithmetic, static_cast<double>(first), static_cast<double>(second)),
        calculation.to);
  }
  return Truncate(
      Apply(calculation.arithmetic, static_cast<Wide>(first), static_cast<Wide>(second)),
      calculation.to);
}

}  // namespace poolproof
