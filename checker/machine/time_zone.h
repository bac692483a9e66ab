// What is known of some instants: a bound on each difference. This is the zone of timed automata
// (Dill, "Timing assumptions and verification of finite-state concurrent systems", 1989).
//
// A bound may be weaker than the truth, but never stronger. So a zone allows every timing that can
// really happen, and perhaps more.

#ifndef POOLPROOF_CHECKER_MACHINE_TIME_ZONE_H_
#define POOLPROOF_CHECKER_MACHINE_TIME_ZONE_H_

#include <cstdint>
#include <span>
#include <vector>

#include "checker/machine/time_term.h"

namespace poolproof {

inline constexpr int64_t kNoBound = INT64_MAX;

// How far bounds are kept exact. Beyond it they are weakened, so that no loop makes new ones for
// ever.
struct Horizon {
  // Whether `sum` may be kept, which adds `step` to some other bound.
  bool Allows(int64_t sum, int64_t step);
  // For a bound that was not made in steps.
  int64_t Clamp(Wide bound);
  // Moves it further away. False if that would change nothing.
  bool Widen();

  int64_t steps = 1;  // How many equal steps add up.
  int64_t reach = 0;  // For Clamp.
  bool has_refused = false;
  int64_t nearest_clamped = kNoBound;
};

class Zone {
 public:
  // The present. Nothing bounds it from above, as time can always pass.
  static constexpr Point kNow = 0;

  uint32_t size() const { return size_; }
  std::span<const int64_t> bounds() const { return bounds_; }

  // The most that `left` - `right` can be.
  int64_t& Bound(Point left, Point right) { return bounds_[IndexOf(left, right)]; }
  int64_t Bound(Point left, Point right) const { return bounds_[IndexOf(left, right)]; }

  // Each adds a point: any instant, the present, or one that is `shift` after `point`.
  Point AddAny();
  Point AddPresent();
  Point AddShifted(Point point, int64_t shift, Horizon& horizon);

  // The most and least that the sum can be.
  Wide Most(const Parts& parts) const;
  Wide Least(Parts parts) const;
  // Keeps, of "the sum is at most `most`", what it implies for each difference.
  void Assume(const Parts& parts, Wide most, Horizon& horizon);
  // The sum, if every instant is as early as it can be.
  Wide Earliest(const Parts& parts) const;

  // Becomes the given points of `zone`, numbered in that order.
  void Project(const Zone& zone, std::span<const Point> points);

 private:
  // A new point's bounds follow all the others.
  static size_t IndexOf(size_t left, size_t right) {
    return left >= right ? left * left + right : right * right + right + 1 + left;
  }

  void Tighten(Point left, Point right, int64_t bound, Horizon& horizon);

  uint32_t size_ = 1;
  std::vector<int64_t> bounds_ = {0};
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_TIME_ZONE_H_
