// The reference components, attached to the oracles.

#ifndef POOLPROOF_MODELS_ORACLES_REFERENCE_ADAPTERS_H_
#define POOLPROOF_MODELS_ORACLES_REFERENCE_ADAPTERS_H_

#include <chrono>
#include <exception>
#include <stdexcept>
#include <utility>
#include <vector>

#include "models/oracles/queue_oracles.h"
#include "models/oracles/scenario.h"
#include "reference/blocking_queue.h"
#include "reference/eager_executor.h"
#include "reference/growable_pool.h"

namespace poolproof::oracles {

// Short, so that it expires on real threads too. The checker lets any timeout expire.
inline constexpr std::chrono::microseconds kPatience{50};

inline RejectionPolicy ReferencePolicy(Policy policy) {
  switch (policy) {
    case Policy::kThrow:
      return Throw();
    case Policy::kBlock:
      return Block();
    case Policy::kBlockFor:
      return BlockFor(kPatience);
    case Policy::kCallerRuns:
      return CallerRuns();
    case Policy::kDiscardOldest:
      return DiscardOldest([](Task oldest) {
        Reach("evicted");
        oldest();
      });
    case Policy::kDiscard:
      break;
  }
  return Discard();
}

inline Hooks ReferenceHooks(const Scenario& scenario) {
  Hooks hooks{.on_task_error = [](const std::exception_ptr&) { Reach("task threw"); }};
  if (scenario.start_thread) hooks.start_thread = scenario.start_thread;
  return hooks;
}

// Also marks each way of not being accepted as a point, for MustReach.
inline bool IsTaken(Outcome outcome) {
  if (outcome == Outcome::kRanInCaller) Reach("ran in caller");
  if (outcome == Outcome::kFull) Reach("full");
  if (outcome == Outcome::kTimedOut) Reach("timed out");
  if (outcome == Outcome::kShutDown) Reach("shut down");
  if (outcome == Outcome::kNoThread) Reach("no thread");
  return outcome == Outcome::kAccepted || outcome == Outcome::kRanInCaller;
}

template <typename ReferencePool>
struct ReferenceAdapter {
  static constexpr bool kBounded = true;
  static constexpr bool kCanBlock = true;

  bool Execute(Task task) {
    try {
      return IsTaken(pool.execute(std::move(task)));
    } catch (const RejectedError& error) {
      Reach("threw");
      return IsTaken(error.why());
    }
  }

  void Shutdown() { pool.shutdown(); }
  std::vector<Task> ShutdownNow() { return pool.shutdown_now(); }
  void AwaitTermination() { pool.await_termination(); }
  int Workers() const { return static_cast<int>(pool.counters().workers); }

  ReferencePool pool;
};

template <Order kOrder>
struct ExecutorAdapter : ReferenceAdapter<EagerExecutor> {
  static constexpr bool kGrowsOnDemand = true;
  static constexpr bool kEager = kOrder == Order::kEager;

  explicit ExecutorAdapter(const Scenario& scenario)
      : ReferenceAdapter{EagerExecutor(
            {.core = scenario.core,
             .max = scenario.max,
             .capacity = scenario.capacity,
             .order = kOrder,
             .keep_alive = scenario.keep_alive.value_or(std::chrono::microseconds::max()),
             .core_timeout = scenario.core_timeout,
             .policy = ReferencePolicy(scenario.policy),
             .hooks = ReferenceHooks(scenario)})} {
    if (scenario.prestart) pool.prestart();
  }

  // An executor's only way to add workers on request.
  Count AddWorkers(int) { return pool.prestart(); }
};

using EagerAdapter = ExecutorAdapter<Order::kEager>;
using JdkOrderAdapter = ExecutorAdapter<Order::kJdk>;

struct GrowableAdapter : ReferenceAdapter<GrowablePool> {
  explicit GrowableAdapter(const Scenario& scenario) : ReferenceAdapter{Build(scenario)} {}

  Count AddWorkers(int count) { return pool.add_workers(count); }

 private:
  // The constructor throws if its first start fails, which a scenario allows only so many times.
  static GrowablePool Build(const Scenario& scenario) {
    for (int failures = 0;; ++failures) {
      try {
        return GrowablePool({.workers = scenario.core,
                             .max = scenario.max,
                             .capacity = scenario.capacity,
                             .policy = ReferencePolicy(scenario.policy),
                             .hooks = ReferenceHooks(scenario)});
      } catch (const std::runtime_error&) {
        if (failures == scenario.failing_starts) throw;
      }
    }
  }
};

struct QueueAdapter {
  explicit QueueAdapter(int capacity) : queue(capacity) {}

  Reply Apply(QueueOp op, int value) {
    switch (op) {
      case QueueOp::kPut:
        return ReplyOf(queue.put(int{value}));
      case QueueOp::kTryPut:
        return ReplyOf(queue.try_put(int{value}));
      case QueueOp::kPutFor:
        return ReplyOf(queue.put_for(int{value}, kPatience));
      case QueueOp::kTake:
        return ReplyOf(queue.take());
      case QueueOp::kTryTake:
        return ReplyOf(queue.try_take());
      case QueueOp::kTakeFor:
        return ReplyOf(queue.take_for(kPatience));
      case QueueOp::kSize:
        return {.values = {static_cast<int>(queue.size())}};
      case QueueOp::kDrain:
        return {.values = queue.drain()};
      case QueueOp::kClose:
        queue.close();
    }
    return {};
  }

  static Reply ReplyOf(QueueStatus status) {
    switch (status) {
      case QueueStatus::kFull:
        return {Reply::kFull};
      case QueueStatus::kEmpty:
        return {Reply::kEmpty};
      case QueueStatus::kTimedOut:
        return {Reply::kTimedOut};
      case QueueStatus::kClosed:
        return {Reply::kClosed};
      case QueueStatus::kOk:
        break;
    }
    return {};
  }

  static Reply ReplyOf(const BlockingQueue<int>::Taken& taken) {
    Reply reply = ReplyOf(taken.status);
    if (taken.item) reply.values.push_back(*taken.item);
    return reply;
  }

  BlockingQueue<int> queue;
};

}  // namespace poolproof::oracles

#endif  // POOLPROOF_MODELS_ORACLES_REFERENCE_ADAPTERS_H_
