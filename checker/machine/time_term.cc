#include "checker/machine/time_term.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace poolproof {
namespace {

// These leave room to add up the parts, whatever the instants are.
constexpr Wide kMaxFactor = Wide{1} << 60;
constexpr Wide kMaxConstant = Wide{1} << 120;
// A real that is larger compares with any time as this does.
constexpr long double kHuge = 0x1p80L;

template <typename T>
bool Multiply(T& value, Wide factor, Wide limit) {
  Wide product = 0;
  if (__builtin_mul_overflow(Wide{value}, factor, &product)) return false;
  value = static_cast<T>(product);
  return product <= limit && product >= -limit;
}

// Multiplies what is above the line.
void Expand(Term& term, Wide factor) {
  if (factor == 1) return;
  bool fits = Multiply(term.constant, factor, kMaxConstant) &&
              Multiply(term.grain, factor < 0 ? -factor : factor, kMaxFactor);
  for (Part& part : term.parts) fits = fits && Multiply(part.factor, factor, kMaxFactor);
  if (!fits) term = Term::Unknown();
}

Term Reduce(Term term) {
  if (term.is_unknown) return Term::Unknown();
  const auto gone = std::ranges::remove(term.parts, 0, &Part::factor);
  term.parts.erase(gone.begin(), gone.end());
  if (term.parts.empty()) term.grain = 0;
  if (term.is_rounded && term.grain % term.divisor == 0) {
    term.constant = DivideDown(term.constant, term.divisor) * term.divisor;
    term.is_rounded = false;
  }
  if (term.divisor == 1) return term;

  int64_t common = term.divisor;
  for (const Part& part : term.parts) common = std::gcd(common, part.factor);
  if (common != 1 && !term.is_rounded) {
    common = std::gcd(common, static_cast<int64_t>(term.constant % common));
  }
  if (common == 1) return term;
  for (Part& part : term.parts) part.factor /= common;
  term.constant = DivideDown(term.constant, common);
  term.divisor /= common;
  term.grain /= std::gcd(term.grain, common);
  term.is_rounded &= term.divisor != 1;
  return term;
}

}  // namespace

Term Term::Plain(uint64_t bits, Number type) {
  if (type == Number::kInt64) return Constant(static_cast<int64_t>(bits));
  const long double value = std::clamp(ValueOf(bits, type), -kHuge, kHuge);
  if (std::isnan(value)) return Unknown();
  if (value == std::floor(value)) return Constant(static_cast<Wide>(value));

  // The convergents of its continued fraction.
  const long double tolerance = std::abs(value) * (type == Number::kFloat ? 0x1p-24L : 0x1p-53L);
  long double numerator = 1;
  long double denominator = 0;
  long double last_numerator = 0;
  long double last_denominator = 1;
  for (long double rest = value;;) {
    const long double whole = std::round(rest);
    last_numerator = std::exchange(numerator, whole * numerator + last_numerator);
    last_denominator = std::exchange(denominator, whole * denominator + last_denominator);
    if (std::abs(denominator) > kMaxFactor) return Unknown();
    if (std::abs(numerator / denominator - value) <= tolerance) break;
    rest = 1 / (rest - whole);
  }
  return {.constant = static_cast<Wide>(denominator < 0 ? -numerator : numerator),
          .divisor = static_cast<int64_t>(std::abs(denominator))};
}

bool Term::is_whole() const {
  return is_rounded || divisor == 1 || (grain % divisor == 0 && constant % divisor == 0);
}

Wide Term::weight() const {
  Wide sum = 0;
  for (const Part& part : parts) sum += part.factor;
  return sum;
}

bool CanAdd(const Term& left, const Term& right) {
  if (left.is_rounded) return !right.is_rounded && right.is_whole();
  return !right.is_rounded || left.is_whole();
}

Term Add(const Term& left, const Term& right) {
  Term sum = left;
  Term other = right;
  if (left.divisor != right.divisor) {
    const int64_t common = std::gcd(left.divisor, right.divisor);
    if (!Multiply(sum.divisor, right.divisor / common, kMaxFactor)) return Term::Unknown();
    Expand(sum, right.divisor / common);
    Expand(other, left.divisor / common);
  }
  if (sum.is_unknown || other.is_unknown) return Term::Unknown();
  for (const Part& part : other.parts) {
    const auto same = std::ranges::find(sum.parts, part.point, &Part::point);
    if (same != sum.parts.end()) {
      same->factor += part.factor;
      if (std::abs(same->factor) > kMaxFactor) return Term::Unknown();
    } else if (sum.parts.size() < Parts::static_capacity) {
      sum.parts.push_back(part);
    } else {
      return Term::Unknown();
    }
  }
  sum.constant += other.constant;
  sum.grain = std::gcd(sum.grain, other.grain);
  sum.is_rounded |= other.is_rounded;
  return Reduce(std::move(sum));
}

Term Negate(Term term) {
  for (Part& part : term.parts) part.factor = -part.factor;
  term.constant = (term.is_rounded ? term.divisor - 1 : 0) - term.constant;
  return term;
}

Term Scale(Term term, Wide numerator, Wide denominator) {
  if (!Multiply(term.divisor, denominator, kMaxFactor)) return Term::Unknown();
  const int64_t common = std::gcd(term.divisor, static_cast<int64_t>(numerator % term.divisor));
  term.divisor /= common;
  Expand(term, numerator / common);
  return Reduce(std::move(term));
}

Term DivideDown(Term term, Wide divisor) {
  if (!Multiply(term.divisor, divisor, kMaxFactor)) return Term::Unknown();
  term.is_rounded = true;
  return Reduce(std::move(term));
}

}  // namespace poolproof
