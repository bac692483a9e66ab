// Rejection policies: what `execute` does with a task that the pool has refused.
//
// A policy runs in the submitting thread, with no pool lock held, after the retry has failed.
// `execute` returns what the policy returns. Several threads may run one policy at once.
//
//   RejectionPolicy spill = [&](const Rejection& rejection) {
//     return other_pool.execute(std::move(rejection.task));
//   };

#ifndef POOLPROOF_REFERENCE_REJECTION_H_
#define POOLPROOF_REFERENCE_REJECTION_H_

#include <functional>
#include <stdexcept>
#include <utility>

#include "reference/bounds.h"
#include "reference/outcome.h"
#include "reference/task.h"

namespace poolproof {

// What a submission does on finding the pool full. By default it gives up.
struct WhenFull {
  Deadline wait_until = kNoWait;
  Task* evict_into = nullptr;  // If set, the oldest waiting task moves here to make room.
};

struct Rejection {
  Task& task;  // Stays with the caller of `execute` unless the policy moves it.
  Outcome why;
  std::function<Outcome(WhenFull)> resubmit;  // Submits `task` again, bypassing the policy.
};

using RejectionPolicy = std::function<Outcome(const Rejection&)>;

// Throws RejectedError.
inline RejectionPolicy Throw() {
  return [](const Rejection& rejection) -> Outcome { throw RejectedError(rejection.why); };
}

// Only reports why.
inline RejectionPolicy Discard() {
  return [](const Rejection& rejection) { return rejection.why; };
}

// Waits for room, for shutdown or for the timeout.
inline RejectionPolicy BlockFor(Timeout timeout) {
  return [timeout](const Rejection& rejection) {
    const Outcome outcome = rejection.resubmit({.wait_until = timeout.FromNow()});
    return outcome == Outcome::kFull ? Outcome::kTimedOut : outcome;
  };
}

// Waits for room or for shutdown.
inline RejectionPolicy Block() { return BlockFor(Deadline::duration::max()); }

// Runs the task here, unless the pool is shut down. What the task throws reaches the caller.
inline RejectionPolicy CallerRuns() {
  return [](const Rejection& rejection) {
    if (rejection.why == Outcome::kShutDown) return rejection.why;
    Task(std::move(rejection.task))();
    return Outcome::kRanInCaller;
  };
}

// Takes the place of the oldest waiting task, which goes to `hand_back`. With capacity 0 no task
// waits, so the new one is refused.
inline RejectionPolicy DiscardOldest(std::function<void(Task)> hand_back) {
  if (!hand_back) throw std::invalid_argument("poolproof: DiscardOldest's hand_back is empty");
  return [hand_back = std::move(hand_back)](const Rejection& rejection) {
    Task oldest;
    const Outcome outcome = rejection.resubmit({.evict_into = &oldest});
    if (oldest) hand_back(std::move(oldest));
    return outcome;
  };
}

}  // namespace poolproof

#endif  // POOLPROOF_REFERENCE_REJECTION_H_
