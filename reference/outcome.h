// What a pool reports: the fate of a submission, its counters, and its errors.

#ifndef POOLPROOF_REFERENCE_OUTCOME_H_
#define POOLPROOF_REFERENCE_OUTCOME_H_

#include <stdexcept>
#include <string>

#include "reference/bounds.h"

namespace poolproof {

enum class Outcome {
  kAccepted,     // The task runs once on a worker, or is handed back.
  kRanInCaller,  // The policy has run it.
  // The rest are refusals, which leave the task with the caller.
  kFull,
  kTimedOut,
  kShutDown,
  kNoThread,  // A thread failed to start, and the existing workers have no place for the task.
};

inline const char* Describe(Outcome outcome) {
  switch (outcome) {
    case Outcome::kAccepted:
      return "the pool accepted the task";
    case Outcome::kRanInCaller:
      return "the task ran in the caller";
    case Outcome::kFull:
      return "the pool is full";
    case Outcome::kTimedOut:
      return "the pool stayed full until the timeout";
    case Outcome::kShutDown:
      return "the pool is shut down";
    case Outcome::kNoThread:
      return "no thread could be started";
  }
  return "unknown outcome";
}

// One consistent snapshot of a pool.
struct Counters {
  Count workers;
  Count peak_workers;
  Count active;     // Workers that have a task, or for which one is in the queue.
  Count waiting;    // Queued tasks for which no worker is free.
  Count completed;  // Tasks that workers have finished, by returning or throwing.
  Count rejected;   // Submissions that went to the policy.
};

class RejectedError : public std::runtime_error {
 public:
  explicit RejectedError(Outcome why)
      : std::runtime_error(std::string("poolproof: task refused: ") + Describe(why)), why_(why) {}

  Outcome why() const { return why_; }

 private:
  Outcome why_;
};

// Thrown in place of a wait that could never end.
class SelfDeadlockError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

}  // namespace poolproof

#endif  // POOLPROOF_REFERENCE_OUTCOME_H_
