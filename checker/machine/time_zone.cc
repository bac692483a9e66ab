#include "checker/machine/time_zone.h"

#include <algorithm>
#include <utility>

namespace poolproof {
namespace {

// Rounding a reading down puts it a little before the epoch.
constexpr int64_t kFirstInstant = kEpoch - (int64_t{1} << 50);
constexpr int64_t kLastInstant = kEpoch + kLongestRun;
constexpr int64_t kMaxSteps = int64_t{1} << 34;
constexpr int64_t kSpan = kLastInstant - kFirstInstant;

// The bound along a path of three. Beyond the horizon it is made of no new numbers: two waits in a
// row last at least as long as the longer, and two limits in a row are no limit.
int64_t Chain(int64_t first, int64_t second, int64_t third, int64_t known, Horizon& horizon) {
  const int64_t exact = first + second + third;
  if (exact >= known) return known;
  const int64_t lowest = std::min({first, second, third, int64_t{0}});
  const int64_t highest = std::max({first, second, third, int64_t{0}});
  const auto above = [](int64_t bound) { return std::max<int64_t>(bound, 0); };
  const int64_t up = above(first) + above(second) + above(third);
  const int64_t down = exact - up;

  int64_t bound = up + (down == lowest || horizon.Allows(-down, lowest - down) ? down : lowest);
  if (bound > 0 && up != highest && !horizon.Allows(up, up - highest)) return known;
  if (bound > 0 && down != 0 && !horizon.Allows(up, -down)) bound = up;
  return std::min(bound, known);
}

// Takes as much of `plus` - `minus` out of a sum as it holds, and returns how much that is.
int64_t TakePair(Part& plus, Part& minus) {
  const int64_t count = std::min(plus.factor, -minus.factor);
  plus.factor -= count;
  minus.factor += count;
  return count;
}

}  // namespace

bool Horizon::Allows(int64_t sum, int64_t step) {
  const bool allows = sum <= Wide{steps} * step;
  has_refused |= !allows;
  return allows;
}

bool Horizon::Widen() {
  const bool adds_steps = std::exchange(has_refused, false) && steps < kMaxSteps;
  if (adds_steps) steps *= steps < 16 ? 2 : 4;
  const int64_t clamped = std::exchange(nearest_clamped, kNoBound);
  const bool adds_reach = clamped != kNoBound && reach < kLongestRun;
  if (adds_reach) reach = std::min(2 * std::max(reach, clamped), kLongestRun);
  return adds_steps || adds_reach;
}

int64_t Horizon::Clamp(Wide bound) {
  if (bound >= kLongestRun) return kNoBound;
  if (bound >= -reach && bound <= reach) return static_cast<int64_t>(bound);
  nearest_clamped = static_cast<int64_t>(
      std::min<Wide>({bound < 0 ? -bound : bound, nearest_clamped, kLongestRun}));
  return bound < 0 ? -reach : kNoBound;
}

Point Zone::AddAny() {
  const Point point = size_++;
  bounds_.resize(size_t{size_} * size_, kNoBound);
  Bound(point, point) = 0;
  return point;
}

Point Zone::AddPresent() {
  const Point point = AddAny();
  for (Point other = 1; other < point; ++other) Bound(other, point) = Bound(other, kNow);
  Bound(point, kNow) = 0;
  return point;
}

Point Zone::AddShifted(Point point, int64_t shift, Horizon& horizon) {
  const Point shifted = AddAny();
  for (Point other = 0; other < shifted; ++other) {
    if (const int64_t bound = Bound(point, other); bound != kNoBound) {
      const bool is_exact = bound == 0 || horizon.Allows(bound < 0 ? -bound : bound + shift, shift);
      Bound(shifted, other) = is_exact    ? bound + shift
                              : bound < 0 ? std::max<int64_t>(bound + shift, 0)
                                          : kNoBound;
    }
    if (const int64_t bound = Bound(other, point); bound != kNoBound) {
      Bound(other, shifted) = Chain(bound, -shift, 0, kNoBound, horizon);
    }
  }
  return shifted;
}

Wide Zone::Most(const Parts& parts) const {
  const auto plus = std::ranges::find_if(parts, [](const Part& part) { return part.factor > 0; });
  if (plus == parts.end()) {
    Wide weight = 0;
    for (const Part& part : parts) weight += part.factor;
    return weight * kFirstInstant;
  }
  // Tries the first instant that is added by itself, and with each partner.
  Parts others = parts;
  others[plus - parts.begin()].factor = 0;
  Wide most = Wide{plus->factor} * kLastInstant + Most(others);
  for (size_t minus = 0; minus < parts.size(); ++minus) {
    if (parts[minus].factor >= 0) continue;
    Parts rest = parts;
    const Wide count = TakePair(rest[plus - parts.begin()], rest[minus]);
    const int64_t bound = std::min(Bound(plus->point, parts[minus].point), kSpan);
    most = std::min(most, count * bound + Most(rest));
  }
  return most;
}

Wide Zone::Least(Parts parts) const {
  for (Part& part : parts) part.factor = -part.factor;
  return -Most(parts);
}

void Zone::Assume(const Parts& parts, Wide most, Horizon& horizon) {
  for (size_t plus = 0; plus < parts.size(); ++plus) {
    for (size_t minus = 0; parts[plus].factor > 0 && minus < parts.size(); ++minus) {
      if (parts[minus].factor >= 0) continue;
      Parts rest = parts;
      const int64_t count = TakePair(rest[plus], rest[minus]);
      const Wide least = Least(rest);
      Wide bound = DivideDown(most - least, count);
      // It is then a sum of bounds, which a loop could go on adding up.
      if (least != 0 && bound < 0) bound = horizon.Clamp(bound);
      // Larger ones come from the length of the run, and would only tell states apart.
      if (bound >= kLongestRun / 2) continue;
      Tighten(parts[plus].point, parts[minus].point,
              static_cast<int64_t>(std::max<Wide>(bound, -kSpan)), horizon);
    }
  }
}

void Zone::Tighten(Point left, Point right, int64_t bound, Horizon& horizon) {
  if (bound >= Bound(left, right)) return;
  for (Point from = 0; from < size_; ++from) {
    const int64_t before = Bound(from, left);
    for (Point to = 0; before != kNoBound && to < size_; ++to) {
      const int64_t after = Bound(right, to);
      if (after == kNoBound || from == to) continue;
      Bound(from, to) = std::max(Chain(before, bound, after, Bound(from, to), horizon), -kSpan);
    }
  }
}

Wide Zone::Earliest(const Parts& parts) const {
  Wide sum = 0;
  for (const Part& part : parts) {
    int64_t delay = 0;
    for (Point other = 1; other < size_; ++other) {
      delay = std::max(delay, -Bound(other, part.point));
    }
    sum += Wide{part.factor} * (kEpoch + delay);
  }
  return sum;
}

void Zone::Project(const Zone& zone, std::span<const Point> points) {
  size_ = points.size();
  bounds_.resize(size_t{size_} * size_);
  for (Point left = 0; left < size_; ++left) {
    for (Point right = 0; right < size_; ++right) {
      Bound(left, right) = zone.Bound(points[left], points[right]);
    }
  }
}

}  // namespace poolproof
