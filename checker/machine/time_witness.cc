#include "checker/machine/time_witness.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>

#include "checker/machine/time_numbers.h"

namespace poolproof {
namespace {

// Demands that contradict each other would delay the readings by turns for ever.
constexpr int kMaxRepairs = 200;
constexpr int kMaxReadingsTried = 64;

}  // namespace

void TimeWitness::Restart() {
  nodes_.assign(1, {.kind = Node::Kind::kConstant, .bits = kEpoch});
  readings_.clear();
  demands_.clear();
  node_count_ = 1;
  now_ = 0;
  is_frozen_ = false;
  cycle_start_ = SIZE_MAX;
  holds_ = true;
}

bool TimeWitness::IsHandle(uint64_t bits, Number type) const {
  const Index index = IndexOfHandle(bits);
  if (index >= nodes_.size()) return false;
  if (!IsNarrow(type)) return HasHandleMark(bits);
  return HasHandleTag(bits) && nodes_[index].kind == Node::Kind::kResult &&
         IsNarrow(nodes_[index].calculation.to);
}

uint64_t TimeWitness::Resolve(uint64_t bits, Number type) const {
  return IsHandle(bits, type) ? nodes_[IndexOfHandle(bits)].bits : bits;
}

TimeWitness::Index TimeWitness::Append(Node node) {
  holds_ &= nodes_.size() < kMaxHandles;
  if (!holds_) return 0;
  const Index index = journal_.Edit(node_count_)++;
  nodes_.resize(index);
  nodes_.push_back(node);
  Evaluate(index, index);
  return index;
}

TimeWitness::Index TimeWitness::NodeOf(uint64_t bits, Number type) {
  if (IsHandle(bits, type)) return IndexOfHandle(bits);
  return Append({.kind = Node::Kind::kConstant, .bits = bits});
}

void TimeWitness::Evaluate(Index first, Index last) {
  for (Index index = first; index <= last; ++index) {
    Node& node = nodes_[index];
    const uint64_t left = nodes_[node.left].bits;
    const uint64_t right = nodes_[node.right].bits;
    if (node.kind == Node::Kind::kResult) {
      node.bits = CalculatePlainly(node.calculation, left, right);
    } else if (node.kind != Node::Kind::kConstant) {
      node.bits = std::max(static_cast<int64_t>(left), node.kind == Node::Kind::kReading
                                                           ? node.not_before
                                                           : static_cast<int64_t>(right));
    }
  }
}

uint64_t TimeWitness::Read(bool /*by_library*/) {
  const uint64_t before = HandleOf(now_, Number::kInt64);
  if (is_frozen_) return before;
  now_ = Append({.kind = Node::Kind::kReading, .left = now_});
  readings_.push_back(now_);
  const uint64_t reading = HandleOf(now_, Number::kInt64);
  step_.Show({Event::Kind::kOperation, Operation::kLetTimePass, 0, sizeof reading,
              Calculate({Arithmetic::kSubtract}, reading, before)});
  return reading;
}

void TimeWitness::Pass(uint64_t deadline, bool /*is_idle*/) {
  journal_.Edit(now_) =
      Append({.kind = Node::Kind::kLater, .left = now_, .right = NodeOf(deadline, Number::kInt64)});
}

int64_t TimeWitness::TimeUntil(uint64_t deadline) const {
  return std::max<int64_t>(static_cast<int64_t>(Resolve(deadline, Number::kInt64)), 0) -
         static_cast<int64_t>(nodes_[now_].bits);
}

uint64_t TimeWitness::Calculate(Calculation calculation, uint64_t left, uint64_t right) {
  return HandleOf(Append({Node::Kind::kResult, calculation, NodeOf(left, calculation.from),
                          NodeOf(right, calculation.from)}),
                  calculation.to);
}

bool TimeWitness::Compare(Calculation calculation, uint64_t left, uint64_t right,
                          Occasion occasion) {
  if (is_frozen_) {
    return CalculatePlainly(calculation, Resolve(left, calculation.from),
                            Resolve(right, calculation.from)) != 0;
  }
  const bool outcome = step_.Choose(2) == 1;
  Require({calculation, NodeOf(left, calculation.from), NodeOf(right, calculation.from), outcome,
           occasion});
  return outcome;
}

uint64_t TimeWitness::Reveal(Calculation calculation, uint64_t handle) {
  uint64_t bits = Resolve(handle, calculation.from);
  if (calculation.arithmetic == Arithmetic::kFix && !is_frozen_) {
    const uint32_t value = step_.Choose(kFewValues + 1);
    if (value < kFewValues) bits = BitsOf(value, calculation.from);
    Require({{Arithmetic::kEqual, calculation.from},
             NodeOf(handle, calculation.from),
             NodeOf(bits, calculation.from),
             true,
             0});
  }
  return bits;
}

bool TimeWitness::IsMet(const Demand& demand) const {
  return (CalculatePlainly(demand.calculation, nodes_[demand.left].bits,
                           nodes_[demand.right].bits) != 0) == demand.outcome;
}

long double TimeWitness::Excess(const Demand& demand) const {
  return ValueOf(nodes_[demand.left].bits, demand.calculation.from) -
         ValueOf(nodes_[demand.right].bits, demand.calculation.from);
}

// Readings only ever get later, and no more than they must. For bounds on differences, that is the
// Bellman-Ford algorithm.
void TimeWitness::Require(const Demand& demand) {
  demands_.push_back(demand);
  if (IsMet(demand)) return;
  for (int repairs = 0; holds_; ++repairs) {
    const auto unmet = std::ranges::find_if_not(demands_, [&](auto& each) { return IsMet(each); });
    if (unmet == demands_.end()) return;
    holds_ = repairs < kMaxRepairs && Meet(*unmet);
  }
}

bool TimeWitness::Meet(const Demand& demand) {
  const auto end = std::ranges::upper_bound(readings_, std::max(demand.left, demand.right));
  std::vector<Index> candidates;
  // Those that it is calculated from, and then whichever are nearest.
  std::vector<bool> is_used(std::max(demand.left, demand.right) + 1);
  is_used[demand.left] = is_used[demand.right] = true;
  for (Index index = is_used.size(); index-- > 0;) {
    const Node& node = nodes_[index];
    if (!is_used[index]) continue;
    if (node.kind == Node::Kind::kReading) candidates.push_back(index);
    if (node.kind == Node::Kind::kResult) is_used[node.left] = is_used[node.right] = true;
  }
  for (auto other = end; other != readings_.begin() && candidates.size() < kMaxReadingsTried;) {
    if (!is_used[*--other]) candidates.push_back(*other);
  }
  for (const Index reading : candidates) {
    const std::optional<int64_t> delay = DelayFor(demand, reading);
    if (!delay) continue;
    nodes_[reading].not_before = static_cast<int64_t>(nodes_[reading].bits) + *delay;
    Evaluate(reading, nodes_.size() - 1);
    return true;
  }
  return false;
}

std::optional<int64_t> TimeWitness::DelayFor(const Demand& demand, Index reading) {
  const Node original = nodes_[reading];
  const long double excess = Excess(demand);
  const auto delay_by = [&](int64_t delay) {
    nodes_[reading].not_before = static_cast<int64_t>(original.bits) + delay;
    Evaluate(reading, std::max(demand.left, demand.right));
  };
  // An equality is easily overshot.
  const auto is_enough = [&](int64_t delay) {
    delay_by(delay);
    return IsMet(demand) || Excess(demand) * excess < 0;
  };

  // The shortfall in each likely unit comes first, as a remainder may be right only briefly.
  const int64_t longest = kEpoch + kLongestRun - static_cast<int64_t>(original.bits);
  std::vector<long double> guesses;
  for (const long double unit : {1.0L, 1e3L, 1e6L, 1e9L}) {
    guesses.insert(guesses.end(), {std::abs(excess) * unit, (std::abs(excess) + 1) * unit});
  }
  for (int64_t delay = 1; delay < longest; delay *= 2) guesses.push_back(delay);
  const auto guess = std::ranges::find_if(guesses, [&](long double delay) {
    return delay >= 1 && delay <= longest && is_enough(static_cast<int64_t>(delay));
  });

  std::optional<int64_t> found;
  if (guess != guesses.end()) {
    const auto delays = std::views::iota(int64_t{1}, static_cast<int64_t>(*guess));
    const int64_t least =
        1 + static_cast<int64_t>(std::ranges::partition_point(delays, std::not_fn(is_enough)) -
                                 delays.begin());
    delay_by(least);
    if (IsMet(demand)) found = least;
  }
  nodes_[reading] = original;
  Evaluate(reading, std::max(demand.left, demand.right));
  return found;
}

std::vector<Postponed> TimeWitness::FindPostponed() {
  std::vector<Postponed> postponed;
  for (size_t index = cycle_start_; index < demands_.size(); ++index) {
    Demand opposite = demands_[index];
    opposite.outcome = !opposite.outcome;
    const auto end = std::ranges::upper_bound(readings_, std::max(opposite.left, opposite.right));
    // The comparison's own reading may have been followed by other threads'.
    for (auto reading = end; reading != readings_.begin() && end - reading < kMaxReadingsTried;) {
      const std::optional<int64_t> delay = DelayFor(opposite, *--reading);
      if (!delay) continue;
      postponed.push_back({*delay, opposite.occasion});
      break;
    }
  }
  return postponed;
}

}  // namespace poolproof
