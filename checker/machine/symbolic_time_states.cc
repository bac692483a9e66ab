// What is kept of the times from one step to the next, and its fingerprint.

#include <algorithm>
#include <boost/container/small_vector.hpp>

#include "checker/machine/symbolic_time.h"

namespace poolproof {
namespace {

constexpr uint32_t kMaxAdditions = 4;
constexpr int64_t kFinestDivisor = 1'000'000'000;

template <typename T>
using Few = boost::container::small_vector<T, 64>;

// Keeps only which points have passed, and how far apart the two of each duration are.
void ForgetOrder(Zone& zone, std::span<const Point> partners) {
  for (Point left = 1; left < zone.size(); ++left) {
    zone.Bound(left, Zone::kNow) = zone.Bound(left, Zone::kNow) <= 0 ? 0 : kNoBound;
    for (Point right = 1; right < zone.size(); ++right) {
      if (left != right && partners[left] != right && partners[right] != left) {
        zone.Bound(left, right) = kNoBound;
      }
    }
  }
}

}  // namespace

SymbolicTime::State& SymbolicTime::Edit() {
  if (std::exchange(is_edited_, true)) return *state_;
  if (++journal_.Edit(depth_) == states_.size()) states_.emplace_back();
  states_[depth_] = *state_;
  journal_.Save(static_cast<void*>(&state_), sizeof(void*));
  state_ = &states_[depth_];
  next_entry_ = 0;
  library_reading_ = 0;
  unrounded_.clear();
  return *state_;
}

bool SymbolicTime::KeepsOrder() const {
  return keeps_order_ || rules_.timeouts_last || !rules_.Has(Reduction::kUnorderedTimes) ||
         lessons_.Knows(kTimesAreCompared);
}

bool SymbolicTime::Sharpen() {
  const bool kept_order = std::exchange(keeps_order_, true);
  return horizon_.Widen() || !kept_order;
}

void SymbolicTime::Blunt() {
  keeps_order_ = false;
  horizon_ = {};
}

bool SymbolicTime::KeepStart(Term& term) {
  Zone& zone = Edit().zone;
  const auto is_first = [&](const Part& first) {
    return std::ranges::all_of(term.parts, [&](const Part& other) {
      return std::abs(other.factor) == std::abs(first.factor) &&
             zone.Bound(first.point, other.point) <= 0;
    });
  };
  const auto found = std::ranges::find_if(term.parts, is_first);
  if (found == term.parts.end() || !KeepsOrder() || term.divisor > kFinestDivisor) return false;
  const Part start = *found;
  Term rest = {.grain = 1};
  for (const Part& part : term.parts) {
    if (part != start) rest.parts.push_back({part.point, -part.factor / start.factor});
  }
  const Point end = Name(rest, 0).parts[0].point;
  term.parts = {{end, -start.factor}, start};
  return true;
}

void SymbolicTime::KeepRange(Term& term) {
  Zone& zone = Edit().zone;
  Wide most = DivideDown(zone.Most(term.parts), term.grain) * term.grain;
  Wide least = -DivideDown(-zone.Least(term.parts), term.grain) * term.grain;
  // A running average would need ever finer fractions, so it keeps only its sign.
  if (!term.is_whole() && term.divisor > kFinestDivisor) {
    most = most + term.constant <= 0 ? 0 : kLongestRun;
    least = least + term.constant >= 0 ? 0 : -kLongestRun;
    term = {.divisor = kFinestDivisor, .grain = 1};
  }
  const Point end = zone.AddAny();
  const Point start = zone.AddAny();
  zone.Bound(end, start) = horizon_.Clamp(most);
  zone.Bound(start, end) = horizon_.Clamp(-least);
  term.parts = Term::Between(end, start).parts;
}

void SymbolicTime::Simplify(Term& term) {
  term = AsUnrounded(term);
  const Wide weight = term.weight();
  if (term.parts.size() > 2 && weight == 0) {
    if (!KeepStart(term)) KeepRange(term);
  } else if (term.parts.size() > 1 && weight != 0) {
    // Equal sums then get one name.
    const Term name = Unround({.parts = term.parts, .grain = 1, .is_rounded = true});
    term.parts = name.parts;
    if (name.is_unknown) term = name;
  }
}

void SymbolicTime::Rebase(Entry& entry) {
  Zone& zone = Edit().zone;
  Term& term = entry.term;
  if (term.parts.size() != 1 || term.parts[0].factor != 1) return;
  Point& point = term.parts[0].point;
  const int64_t unit = term.is_rounded ? term.divisor : term.grain;
  if (term.constant < unit || term.constant > kLongestRun) return;
  const int64_t shift = static_cast<int64_t>(term.constant) / unit * unit;
  if (zone.Bound(point, Zone::kNow) > -shift && entry.additions < kMaxAdditions) return;
  point = zone.AddShifted(point, shift, horizon_);
  term.constant -= shift;
  entry.additions = 0;
}

void SymbolicTime::EndStep(std::span<const HeldTime> held) {
  State& state = Edit();
  Few<uint64_t> words;
  Few<uint32_t> kept;  // Entries, in the order of their first places.
  const auto describe = [&](uint64_t bits, Number type) {
    const uint32_t index = IndexOfHandle(bits);
    if (!IsHandle(bits, type) || index >= state.entries.size() || !state.entries[index].is_used) {
      words.push_back(bits);
      return;
    }
    const size_t rank = std::ranges::find(kept, index) - kept.begin();
    if (rank == kept.size()) kept.push_back(index);
    words.push_back(~rank);
  };
  for (const auto [place, bits] : held) {
    words.push_back(place);
    if (HasHandleMark(bits)) {
      describe(bits, Number::kInt64);
    } else {
      describe(static_cast<uint32_t>(bits), Number::kInt32);
      describe(bits >> 32, Number::kInt32);
    }
  }

  for (Entry& entry : state.entries) entry.is_used = false;
  Few<Point> points = {Zone::kNow};
  Few<Point> partners = {Zone::kNow};
  for (const uint32_t index : kept) {
    Entry& entry = state.entries[index];
    entry.is_used = true;
    Term& term = entry.term;
    Simplify(term);
    Rebase(entry);
    if (term.parts.size() == 2 && term.parts[0].factor < 0) std::swap(term.parts[0], term.parts[1]);
    words.insert(words.end(),
                 {static_cast<uint64_t>(term.constant), static_cast<uint64_t>(term.constant >> 64),
                  static_cast<uint64_t>(term.divisor), static_cast<uint64_t>(term.grain),
                  term.parts.size() << 2 | (term.is_rounded ? 2 : 0) | (term.is_unknown ? 1 : 0)});
    words.push_back(std::min(entry.additions, kMaxAdditions));
    for (Part& part : term.parts) {
      const auto renumbered =
          static_cast<Point>(std::ranges::find(points, part.point) - points.begin());
      if (renumbered == points.size()) {
        points.push_back(part.point);
        partners.push_back(Zone::kNow);
      }
      part.point = renumbered;
      words.insert(words.end(), {part.point, static_cast<uint64_t>(part.factor)});
    }
    if (term.parts.size() == 2) partners[term.parts[0].point] = term.parts[1].point;
  }
  while (!state.entries.empty() && !state.entries.back().is_used) state.entries.pop_back();

  std::swap(state.zone, spare_zone_);
  state.zone.Project(spare_zone_, {points.data(), points.size()});
  if (!KeepsOrder()) ForgetOrder(state.zone, {partners.data(), partners.size()});
  const std::span<const int64_t> bounds = state.zone.bounds();
  words.insert(words.end(), bounds.begin(), bounds.end());
  state.fingerprint =
      held.empty() ? 0 : FingerprintOf(words.data(), words.size() * sizeof(uint64_t));
}

}  // namespace poolproof
