// A number that depends on instants: a sum of multiples of them and a constant, over a divisor.

#ifndef POOLPROOF_CHECKER_MACHINE_TIME_TERM_H_
#define POOLPROOF_CHECKER_MACHINE_TIME_TERM_H_

#include <boost/container/static_vector.hpp>
#include <cstdint>

#include "checker/machine/time_numbers.h"

namespace poolproof {

// Numbers an instant, which is a whole number of nanoseconds.
using Point = uint32_t;

struct Part {
  bool operator==(const Part&) const = default;

  Point point;
  int64_t factor;
};
using Parts = boost::container::static_vector<Part, 8>;

struct Term {
  static Term At(Point point) { return {.parts = {{point, 1}}, .grain = 1}; }
  static Term Between(Point later, Point earlier) {
    return {.parts = {{later, 1}, {earlier, -1}}, .grain = 1};
  }
  static Term Constant(Wide value) { return {.constant = value}; }
  static Term Unknown() { return {.is_unknown = true}; }
  // A real is taken for the simplest fraction that rounds to it, so that 0.1 is a tenth.
  static Term Plain(uint64_t bits, Number type);

  bool operator==(const Term&) const = default;

  bool is_constant() const { return parts.empty() && !is_unknown; }
  bool is_whole() const;
  // The sum of the factors: 0 for a duration.
  Wide weight() const;

  Parts parts = {};
  Wide constant = 0;
  int64_t divisor = 1;
  int64_t grain = 0;        // The sum of the parts is a multiple of this.
  bool is_rounded = false;  // Down, to a whole number.
  bool is_unknown = false;  // It could be anything. So is a result that does not fit in a term.
};

// A rounded term can be added only to a whole one that is not rounded.
bool CanAdd(const Term& left, const Term& right);
Term Add(const Term& left, const Term& right);
Term Negate(Term term);
// `term` is not rounded, and `denominator` is positive.
Term Scale(Term term, Wide numerator, Wide denominator);
// `divisor` is positive.
Term DivideDown(Term term, Wide divisor);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_TIME_TERM_H_
