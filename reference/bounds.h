// Counts and timeouts, in types that keep a negative or huge argument from wrapping round.

#ifndef POOLPROOF_REFERENCE_BOUNDS_H_
#define POOLPROOF_REFERENCE_BOUNDS_H_

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <limits>
#include <mutex>
#include <stdexcept>
#include <string>

namespace poolproof {

using Count = std::int64_t;
inline constexpr Count kUnbounded = std::numeric_limits<Count>::max();

// Returns `value`, or throws std::invalid_argument.
inline Count RequireAtLeast(Count least, Count value, const char* name) {
  if (value >= least) return value;
  throw std::invalid_argument(std::string("poolproof: ") + name + " must be at least " +
                              std::to_string(least) + ", but is " + std::to_string(value));
}

using Deadline = std::chrono::steady_clock::time_point;
inline constexpr Deadline kNoWait = Deadline::min();
inline constexpr Deadline kNever = Deadline::max();

// Any std::chrono duration. Zero or less means no wait; a century or more means no limit.
class Timeout {
 public:
  template <typename Rep, typename Period>
  constexpr Timeout(std::chrono::duration<Rep, Period> duration) {
    const std::chrono::duration<double> seconds = duration;
    if (seconds > seconds.zero()) {
      length_ = seconds < kCentury ? std::chrono::ceil<Deadline::duration>(duration) : kCentury;
    }
  }

  Deadline FromNow() const {
    if (length_ == Deadline::duration::zero()) return kNoWait;
    return length_ == kCentury ? kNever : Deadline::clock::now() + length_;
  }

 private:
  static constexpr Deadline::duration kCentury = std::chrono::years(100);

  Deadline::duration length_{};
};

// Waits once, and may wake spuriously. Returns false if the deadline has passed.
inline bool WaitUntil(std::condition_variable& condition, std::unique_lock<std::mutex>& lock,
                      Deadline deadline) {
  if (deadline == kNoWait) return false;
  if (deadline != kNever) return condition.wait_until(lock, deadline) != std::cv_status::timeout;
  condition.wait(lock);
  return true;
}

}  // namespace poolproof

#endif  // POOLPROOF_REFERENCE_BOUNDS_H_
