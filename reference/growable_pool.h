// GrowablePool: workers drain a BlockingQueue, and the pool grows only when told to.
//
// Guarantees: those of Pool, within-bounds, and no-spurious-rejection: a running pool refuses a
// task only when `capacity` tasks are waiting.
//
//   GrowablePool pool({.workers = 2, .max = 8, .capacity = 100, .policy = Block()});
//   pool.execute([] { Work(); });
//   pool.add_workers(10);  // Returns 6.

#ifndef POOLPROOF_REFERENCE_GROWABLE_POOL_H_
#define POOLPROOF_REFERENCE_GROWABLE_POOL_H_

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "reference/bounds.h"
#include "reference/crew.h"
#include "reference/hooks.h"
#include "reference/outcome.h"
#include "reference/pool.h"
#include "reference/rejection.h"
#include "reference/task.h"

namespace poolproof {

struct GrowableOptions {
  Count workers = 5;  // The starting size, clamped to [1, max].
  Count max = 10;
  Count capacity = 1024;  // From 0, for hand-off only, to kUnbounded.
  RejectionPolicy policy = Throw();
  Hooks hooks = {};
};

namespace internal {

struct QueueDispatcher {
  static Outcome Dispatch(Crew& crew, Task& task, WhenFull when_full) {
    Crew::Guard guard = crew.Lock();
    while (!guard.closed()) {
      if (const auto outcome = crew.Enqueue(guard, task, when_full)) return *outcome;
    }
    return Outcome::kShutDown;
  }
};

}  // namespace internal

class GrowablePool : public Pool<internal::QueueDispatcher> {
 public:
  // Starts as many of the workers as it can. Throws std::runtime_error if that is none.
  explicit GrowablePool(const GrowableOptions& options = {})
      : Pool({}, Limits(options), options.policy, options.hooks) {
    if (add_workers(std::max<Count>(1, options.workers)) == 0) {
      throw std::runtime_error("poolproof: the pool's first thread could not be started");
    }
  }

  // Returns how many it started: fewer than `count` at max, after shutdown, or if a start fails.
  Count add_workers(Count count) {
    return crew().AddWorkers(RequireAtLeast(0, count, "add_workers' count"), crew().limits().max);
  }

 private:
  static internal::CrewLimits Limits(const GrowableOptions& options) {
    return {.keep = kUnbounded,
            .max = RequireAtLeast(1, options.max, "max"),
            .capacity = RequireAtLeast(0, options.capacity, "capacity"),
            .keep_alive = std::chrono::seconds::max()};
  }
};

}  // namespace poolproof

#endif  // POOLPROOF_REFERENCE_GROWABLE_POOL_H_
