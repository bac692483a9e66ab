// Calculating with terms, and comparing them.

#include "checker/machine/symbolic_time.h"

#include <algorithm>
#include <numeric>

namespace poolproof {
namespace {

// A step is run again for each combination of its choices, and a recursion could make them for
// ever.
constexpr uint32_t kMaxChoices = 48;

// Under timeouts_last, this many waits in a row add up exactly while no other thread is ready.
constexpr int64_t kIdleWaits = 100;

// The most that the sum of its parts can be while the term is negative.
Wide NegativeUpTo(const Term& term) {
  return DivideDown(-1 - term.constant, term.grain) * term.grain;
}

// Negative just when `term` is not.
Term Opposite(Term term) {
  term.is_rounded = false;
  term = Negate(std::move(term));
  --term.constant;
  return term;
}

Term WithoutWholePart(Term term) {
  term.constant -= DivideDown(term.constant, term.divisor) * term.divisor;
  return term;
}

Wide RangeOf(Number type) { return Wide{1} << (IsNarrow(type) ? 32 : 64); }

}  // namespace

bool SymbolicTime::IsHandle(uint64_t bits, Number type) const {
  if (!IsNarrow(type)) return HasHandleMark(bits);
  const uint32_t index = IndexOfHandle(bits);
  return HasHandleTag(bits) && index < state().entries.size() && state().entries[index].is_used &&
         state().entries[index].is_narrow;
}

Term SymbolicTime::TermOf(uint64_t bits, Number type) const {
  if (!IsHandle(bits, type)) return Term::Plain(bits, type);
  const uint32_t index = IndexOfHandle(bits);
  if (index < state().entries.size() && state().entries[index].is_used) {
    return AsUnrounded(state().entries[index].term);
  }
  // Or it was taken for dead, and then this search is thrown away.
  step_.Say(Note::kNarrowed, "a time is stored at an address that is not aligned");
  return Term::Constant(0);
}

uint64_t SymbolicTime::Box(Term term, Number type) {
  std::vector<Entry>& entries = Edit().entries;
  while (next_entry_ < entries.size() && entries[next_entry_].is_used) ++next_entry_;
  if (next_entry_ == kMaxHandles) {
    step_.Say(Note::kNarrowed, "a loop calculates with times for too long without synchronising");
    return HandleOf(0, type);
  }
  if (next_entry_ == entries.size()) entries.emplace_back();
  entries[next_entry_] = {std::move(term), true, IsNarrow(type)};
  return HandleOf(next_entry_, type);
}

uint64_t SymbolicTime::Read(bool by_library) {
  const uint64_t handle = Box(Term::At(Edit().zone.AddPresent()), Number::kInt64);
  library_reading_ = by_library ? handle : 0;
  return handle;
}

void SymbolicTime::Pass(uint64_t deadline, bool is_idle) {
  if (!HasHandleMark(deadline)) return;
  const Term term = TermOf(deadline, Number::kInt64);
  const int64_t steps = horizon_.steps;
  if (is_idle) horizon_.steps = std::max(steps, kIdleWaits);
  AssumeNegative(Opposite(Add(Term::At(Zone::kNow), Negate(term))));
  horizon_.steps = steps;

  // No time then passes between readings, so later ones are as far back as the waits leave them.
  if (!rules_.timeouts_last || term.parts.size() != 1 || term.parts[0].factor != 1) return;
  for (Point later = 1; later < state().zone.size(); ++later) {
    const int64_t bound = state().zone.Bound(term.parts[0].point, later);
    if (bound > 0 || term.constant + bound <= 0) continue;
    Edit().zone.Assume(Term::Between(later, Zone::kNow).parts, -term.constant - bound, horizon_);
  }
}

bool SymbolicTime::HasPassed(uint64_t deadline) const {
  if (!HasHandleMark(deadline)) return static_cast<int64_t>(deadline) <= kEpoch;
  const Term term = TermOf(deadline, Number::kInt64);
  if (rules_.timeouts_last) {
    const Term excess = Add(Term::At(Zone::kNow), Negate(term));
    return !excess.is_unknown && state().zone.Earliest(excess.parts) + excess.constant >= 0;
  }
  if (term.parts.size() == 1 && term.parts[0].factor == 1 && term.divisor == 1) {
    return state().zone.Bound(term.parts[0].point, Zone::kNow) <= -term.constant;
  }
  return IsNeverNegative(Add(Term::At(Zone::kNow), Negate(term)));
}

uint64_t SymbolicTime::Calculate(Calculation calculation, uint64_t left, uint64_t right) {
  may_wait_ = !rules_.timeouts_last;
  is_deadline_test_ = false;
  const Term first = TermOf(left, calculation.from);
  const Term second = TermOf(right, calculation.from);
  Term result;
  switch (calculation.arithmetic) {
    case Arithmetic::kAdd:
      result = Sum(first, second);
      break;
    case Arithmetic::kSubtract:
      result = Sum(first, second, /*subtracts=*/true);
      break;
    case Arithmetic::kMultiply:
      result = Product(first, second);
      break;
    case Arithmetic::kConvert:
      result = Convert(first, calculation);
      break;
    case Arithmetic::kFloor:
      result = DivideDown(first, 1);
      break;
    case Arithmetic::kCeiling:
      result = Negate(DivideDown(Negate(first), 1));
      break;
    case Arithmetic::kRound:
      result = Truncate(Sum(first, {.constant = IsNegative(first) ? -1 : 1, .divisor = 2}), 1);
      break;
    default:
      result = Quotient(Interpret(first, calculation.from), Interpret(second, calculation.from),
                        calculation);
  }
  // An integer wraps round if it must, as when the longest duration is added to the present.
  const bool has_wrapped = IsNarrow(calculation.to) && result.weight() != 0;
  const Wide range = RangeOf(calculation.to);
  if (!IsReal(calculation.to) && !has_wrapped &&
      (IsNarrow(calculation.to) || result.constant >= range / 4)) {
    const Wide least =
        DivideDown(state().zone.Least(result.parts) + result.constant, result.divisor);
    if (least >= range / 2) {
      result = Add(result, Term::Constant(-(least + range / 2) / range * range));
    }
  }
  const bool adds_constant =
      calculation.arithmetic == Arithmetic::kAdd && second.is_constant() && first.parts.size() == 1;
  const uint32_t additions = adds_constant ? state().entries[IndexOfHandle(left)].additions + 1 : 0;
  const uint64_t handle = Box(std::move(result), calculation.to);
  Edit().entries[IndexOfHandle(handle)].additions = additions;
  return handle;
}

Term SymbolicTime::Sum(Term left, Term right, bool subtracts) {
  if (!CanAdd(left, right)) {
    left = Unround(left);
    right = Unround(right);
  }
  if (left.parts.size() + right.parts.size() > Parts::static_capacity) Simplify(left);
  return Add(left, subtracts ? Negate(right) : right);
}

Term SymbolicTime::Product(Term left, Term right) {
  if (left.is_constant()) std::swap(left, right);
  if (!right.is_constant()) return Term::Unknown();
  if (right.constant == right.divisor) return left;
  return Scale(Unround(left), right.constant, right.divisor);
}

Term SymbolicTime::Quotient(const Term& dividend, const Term& divisor, Calculation calculation) {
  if (!divisor.is_constant() || divisor.constant == 0) return Term::Unknown();
  const bool flips = divisor.constant < 0;
  const Wide size = flips ? -divisor.constant : divisor.constant;
  if (calculation.arithmetic == Arithmetic::kDivideDown) return DivideDown(dividend, size);
  const Term quotient = IsReal(calculation.from) ? Scale(Unround(dividend), divisor.divisor, size)
                                                 : Truncate(dividend, size);
  if (calculation.arithmetic == Arithmetic::kDivide) return flips ? Negate(quotient) : quotient;
  return Sum(dividend, Product(quotient, Term::Constant(-size)));
}

Term SymbolicTime::Truncate(const Term& term, Wide divisor) {
  if (divisor == 1 && term.is_whole()) return term;
  return IsNegative(term) ? Negate(DivideDown(Negate(term), divisor)) : DivideDown(term, divisor);
}

Term SymbolicTime::Convert(const Term& term, Calculation calculation) {
  if (IsNarrow(calculation.to) && !IsReal(calculation.to)) {
    step_.Say(Note::kBound, "no delay overflows a time in 32 bits");
  }
  if (IsReal(calculation.from)) return IsReal(calculation.to) ? term : Truncate(term, 1);
  return Interpret(term, calculation.from);
}

Term SymbolicTime::Interpret(const Term& term, Number type) {
  if (!IsUnsigned(type) || term.is_unknown || !IsNegative(term)) return term;
  return Add(term, Term::Constant(RangeOf(type)));
}

Term SymbolicTime::AsUnrounded(const Term& term) const {
  if (!term.is_rounded || !is_edited_) return term;
  const Term fraction = WithoutWholePart(term);
  const auto known = std::ranges::find(unrounded_, fraction, &std::pair<Term, Term>::first);
  if (known == unrounded_.end()) return term;
  Term exact = known->second;
  exact.constant = term.constant - fraction.constant;
  return exact;
}

Term SymbolicTime::Unround(const Term& term) {
  if (!term.is_rounded) return term;
  if (term.weight() < 0) return Negate(Unround(Negate(term)));
  if (Term known = AsUnrounded(term); !known.is_rounded) return known;

  const Term fraction = WithoutWholePart(term);
  Term multiple =
      Name({.parts = term.parts, .constant = fraction.constant, .grain = 1}, term.divisor - 1);
  if (multiple.is_unknown) return multiple;
  multiple.divisor = multiple.grain = term.divisor;
  // Rounding down leaves a duration that is not negative so.
  if (multiple.weight() == 0 && IsNeverNegative(multiple)) AssumeNegative(Opposite(multiple));
  unrounded_.emplace_back(fraction, multiple);
  return AsUnrounded(term);
}

Term SymbolicTime::Name(const Term& sum, int64_t slack) {
  const Wide weight = sum.weight();
  if (weight != 0 && weight != 1) return Term::Unknown();
  Zone& zone = Edit().zone;
  const Point point = zone.AddAny();
  // A duration is measured from an instant that it already has, which the difference then lacks.
  Term name = weight == 1
                  ? Term::At(point)
                  : Term::Between(point, std::ranges::min(sum.parts, {}, &Part::factor).point);
  const Term excess = Add(name, Negate(sum));
  AssumeNegative(Add(excess, Term::Constant(-1)));
  AssumeNegative(Opposite(Add(excess, Term::Constant(slack))));
  // These bounds are sums of others, which a loop could go on adding up.
  const bool is_long = sum.parts.size() > 2 && slack == 0;
  for (Point other = 0; is_long && other < point; ++other) {
    zone.Bound(point, other) = horizon_.Clamp(zone.Bound(point, other));
    zone.Bound(other, point) = horizon_.Clamp(zone.Bound(other, point));
  }
  return name;
}

bool SymbolicTime::Compare(Calculation calculation, uint64_t left, uint64_t right,
                           Occasion occasion) {
  may_wait_ = !rules_.timeouts_last || loop_ends_.contains(occasion);
  is_deadline_test_ = is_edited_ && library_reading_ != 0 && left == library_reading_;
  const Term excess =
      Sum(Interpret(TermOf(left, calculation.from), calculation.from),
          Interpret(TermOf(right, calculation.from), calculation.from), /*subtracts=*/true);
  bool outcome = false;
  if (calculation.arithmetic == Arithmetic::kLess) {
    outcome = IsNegative(excess);
  } else if (calculation.arithmetic == Arithmetic::kLessOrEqual) {
    outcome = !IsNegative(Negate(excess));
  } else {
    const bool differs = IsNegative(excess) || IsNegative(Negate(excess));
    outcome = differs == (calculation.arithmetic == Arithmetic::kUnequal);
  }
  step_.Announce(outcome ? 1 : 0);
  return outcome;
}

bool SymbolicTime::IsNeverNegative(const Term& term) const {
  if (term.parts.empty()) return !term.is_unknown && term.constant >= 0;
  // No bound on a difference says that the remainder of a longer sum is in range.
  for (size_t index = 0; is_edited_ && term.parts.size() > 2 && index < unrounded_.size();
       ++index) {
    const auto& [fraction, multiple] = unrounded_[index];
    const Term remainder = Add({.parts = fraction.parts, .constant = fraction.constant, .grain = 1},
                               Negate({.parts = multiple.parts, .grain = 1}));
    const Term sum = {.parts = term.parts, .constant = term.constant, .grain = 1};
    const Term above = Add(sum, Negate(remainder));
    const Term below = Add(sum, remainder);
    if (above.is_constant() && above.constant >= 0) return true;
    if (below.is_constant() && below.constant >= fraction.divisor - 1) return true;
  }
  return DivideDown(state().zone.Least(term.parts) + term.grain - 1, term.grain) * term.grain >
         NegativeUpTo(term);
}

bool SymbolicTime::IsNegative(const Term& term) {
  if (const bool never = IsNeverNegative(term); never || IsNeverNegative(Opposite(term))) {
    // The zone itself knows nothing of grains.
    if (term.grain > 1) AssumeNegative(never ? Opposite(term) : term);
    return !never;
  }
  if (!is_deadline_test_) lessons_.Learn(kTimesAreCompared);

  // The ordinary outcome is the one that takes the least time.
  bool is_negative = state().zone.Earliest(term.parts) + term.constant < 0;
  if (may_wait_ || term.is_unknown) {
    if (step_.choices < kMaxChoices) {
      is_negative ^= step_.ChooseUnseen(2) == 1;
    } else {
      step_.Say(Note::kNarrowed, "too many times are compared at once");
    }
  }
  AssumeNegative(is_negative ? term : Opposite(term));
  return is_negative;
}

void SymbolicTime::AssumeNegative(const Term& term) {
  if (!term.parts.empty()) Edit().zone.Assume(term.parts, NegativeUpTo(term), horizon_);
}

uint64_t SymbolicTime::Reveal(Calculation calculation, uint64_t handle) {
  const Term term = TermOf(handle, calculation.from);
  const Zone& zone = state().zone;
  const auto value_at = [&](Wide sum) {
    return term.is_whole() ? static_cast<long double>(DivideDown(sum + term.constant, term.divisor))
                           : static_cast<long double>(sum + term.constant) / term.divisor;
  };
  if (calculation.arithmetic == Arithmetic::kFix) {
    const long double least = value_at(zone.Least(term.parts));
    const long double most = value_at(zone.Most(term.parts));
    if (!term.is_unknown && term.is_whole() && least >= 0 && most < kFewValues) {
      may_wait_ = !rules_.timeouts_last;
      is_deadline_test_ = false;
      auto value = static_cast<uint32_t>(least);
      while (value < most && !IsNegative(Add(term, Term::Constant(-1 - Wide{value})))) ++value;
      step_.Announce(value);
      return BitsOf(value, calculation.to);
    }
    step_.Announce(kFewValues);
    if (term.is_unknown || least != most) {
      step_.Say(Note::kNarrowed,
                "only one value was tried for a time that is used as a seed, an index or the like");
    }
  }
  return BitsOf(value_at(zone.Earliest(term.parts)), calculation.to);
}

}  // namespace poolproof
