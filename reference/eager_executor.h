// EagerExecutor: a pool that grows to its maximum before it lets a task wait.
//
// A submission takes up to three steps, and other threads run between them:
//
//   Offer   queues the task, or declines so that the pool grows;
//   Grow    takes a worker slot by compare-and-swap, which can lose, and starts a thread;
//   Retry   offers the task again, since a lost race does not mean that the pool is full.
//
// Guarantees: those of Pool, within-bounds, no-needless-growth, eager-growth (in eager order), and
// no-spurious-rejection: an idle pool accepts exactly max + capacity held tasks in every schedule.
//
//   EagerExecutor pool({.core = 2, .max = 64, .capacity = 100, .policy = CallerRuns()});
//   std::future<int> answer = pool.submit([] { return 42; });
//
// Invariants, besides Crew's, proved in docs/proofs/executor.md:
//
//   backlog-means-max  in eager order a task waits only at max workers, unless a start failed
//   blocked-means-max  a submitter that could grow the pool waits for room only at max workers
//   growth-is-tried    a submitter forgoes growth only after a failed start

#ifndef POOLPROOF_REFERENCE_EAGER_EXECUTOR_H_
#define POOLPROOF_REFERENCE_EAGER_EXECUTOR_H_

#include <algorithm>
#include <chrono>
#include <variant>

#include "reference/bounds.h"
#include "reference/crew.h"
#include "reference/hooks.h"
#include "reference/outcome.h"
#include "reference/pool.h"
#include "reference/rejection.h"
#include "reference/task.h"

namespace poolproof {

enum class Order {
  kEager,  // Core, max, queue.
  kJdk,    // Core, queue, max.
};

struct EagerOptions {
  Count core = 0;
  Count max = 200;
  Count capacity = 1024;  // From 0, for hand-off only, to kUnbounded.
  Order order = Order::kEager;
  Timeout keep_alive = std::chrono::seconds(60);  // How long a worker above core stays idle.
  bool core_timeout = false;                      // Whether core workers expire too.
  RejectionPolicy policy = Throw();
  Hooks hooks = {};
};

namespace internal {

struct EagerDispatcher {
  // The offer's request that the pool grow, up to `limit` workers.
  struct Declined {
    Count limit;
  };
  using Answer = std::variant<Outcome, Declined>;

  enum class Growth { kStarted, kLostRace, kStartFailed };

  Outcome Dispatch(Crew& crew, Task& task, WhenFull when_full) const {
    Answer answer = Offer(crew, task, when_full, /*may_grow=*/true);
    while (const Declined* declined = std::get_if<Declined>(&answer)) {
      switch (Grow(crew, task, declined->limit)) {
        case Growth::kStarted:
          return Outcome::kAccepted;
        case Growth::kLostRace:
          answer = Retry(crew, task, when_full);
          break;
        case Growth::kStartFailed:
          return RetryWithoutGrowing(crew, task, when_full);
      }
    }
    return std::get<Outcome>(answer);
  }

  Answer Offer(Crew& crew, Task& task, WhenFull& when_full, bool may_grow) const {
    Crew::Guard guard = crew.Lock();
    while (!guard.closed()) {
      const Count limit = GrowthLimit(crew, guard);
      if (may_grow && crew.HasSlotBelow(guard, limit)) return Declined{limit};
      if (const auto outcome = crew.Enqueue(guard, task, when_full)) return *outcome;
    }
    return Outcome::kShutDown;
  }

  // The size below which a new worker is preferred to the queue. The two orders differ only here.
  Count GrowthLimit(const Crew& crew, const Crew::Guard& guard) const {
    const bool prefer_queue =
        order == Order::kEager ? crew.HasFreeWorker(guard) : crew.HasRoom(guard);
    return prefer_queue ? std::max<Count>(core, 1) : crew.limits().max;
  }

  static Growth Grow(Crew& crew, Task& task, Count limit) {
    if (!crew.ReserveSlot(limit)) return Growth::kLostRace;
    return crew.StartWorker(task) ? Growth::kStarted : Growth::kStartFailed;
  }

  // The whole offer, not a blind enqueue: since the race was lost, the pool may have shut down, or
  // the winner may have expired and left nobody to run the task (queue-has-worker).
  Answer Retry(Crew& crew, Task& task, WhenFull& when_full) const {
    return Offer(crew, task, when_full, /*may_grow=*/true);
  }

  // A second start might fail for ever, but the existing workers may have a place for the task.
  Outcome RetryWithoutGrowing(Crew& crew, Task& task, WhenFull& when_full) const {
    const Outcome outcome = std::get<Outcome>(Offer(crew, task, when_full, /*may_grow=*/false));
    return outcome == Outcome::kFull ? Outcome::kNoThread : outcome;
  }

  Count core;
  Order order;
};

}  // namespace internal

class EagerExecutor : public Pool<internal::EagerDispatcher> {
 public:
  // Starts no thread.
  explicit EagerExecutor(const EagerOptions& options = {})
      : Pool({options.core, options.order}, Limits(options), options.policy, options.hooks) {}

  // Starts the core workers that are missing, and returns how many.
  Count prestart() { return crew().AddWorkers(kUnbounded, dispatcher().core); }

 private:
  static internal::CrewLimits Limits(const EagerOptions& options) {
    RequireAtLeast(0, options.core, "core");
    RequireAtLeast(1, options.max, "max");
    return {.keep = options.core_timeout ? 0 : options.core,
            .max = RequireAtLeast(options.core, options.max, "max, which includes core,"),
            .capacity = RequireAtLeast(0, options.capacity, "capacity"),
            .keep_alive = options.keep_alive};
  }
};

}  // namespace poolproof

#endif  // POOLPROOF_REFERENCE_EAGER_EXECUTOR_H_
