// What each rejection policy does with a task that a full or stopped pool refuses.

#ifndef POOLPROOF_MODELS_SCENARIOS_POLICIES_H_
#define POOLPROOF_MODELS_SCENARIOS_POLICIES_H_

#include <thread>
#include <utility>
#include <vector>

#include "checker/model.h"
#include "models/oracles/instruments.h"
#include "models/scenarios/sweep.h"
#include "reference/eager_executor.h"

namespace poolproof::models {

template <typename ReferencePool>
Outcome ExecuteOrCatch(ReferencePool& pool, Task& task) {
  try {
    return pool.execute(std::move(task));
  } catch (const RejectedError& error) {
    Reach("threw");
    return error.why();
  }
}

inline Outcome OutcomeWhenFull(const Scenario& scenario) {
  using enum oracles::Policy;
  if (scenario.policy == kBlockFor) return Outcome::kTimedOut;
  if (scenario.policy == kCallerRuns) return Outcome::kRanInCaller;
  const bool evicts = scenario.policy == kDiscardOldest && scenario.capacity > 0;
  return evicts ? Outcome::kAccepted : Outcome::kFull;
}

// Requires max 1, and a policy other than block.
template <typename P>
void CallerLearnsTaskFate(const Scenario& scenario) {
  oracles::Gate gate;
  std::thread::id ran_on;
  P adapter(scenario);
  adapter.Execute([&gate] { gate.Pass(); });
  AwaitOthersBlocked();
  for (int queued = 0; queued < scenario.capacity; ++queued) adapter.Execute([] {});
  const bool stopped = Choose(2) == 1;
  if (stopped) adapter.Shutdown();
  Task task = [&ran_on] { ran_on = std::this_thread::get_id(); };
  const Outcome outcome = ExecuteOrCatch(adapter.pool, task);
  Check(outcome == (stopped ? Outcome::kShutDown : OutcomeWhenFull(scenario)),
        "no-lost-task: the policy gave the wrong outcome");
  Check((ran_on == std::this_thread::get_id()) == (outcome == Outcome::kRanInCaller),
        "no-lost-task: the outcome is wrong about whether the caller ran the task");
  Check(!task == (outcome == Outcome::kAccepted || outcome == Outcome::kRanInCaller),
        "no-lost-task: the outcome is wrong about who has the task");
  gate.Open();
}

inline void DiscardOldestHandsBackOldest(Spec&) {
  oracles::Gate gate;
  std::vector<int> order;
  {
    EagerExecutor pool({.max = 1, .capacity = 2, .policy = DiscardOldest([](Task old) { old(); })});
    pool.execute([&gate] { gate.Pass(); });
    for (int id = 0; id < 3; ++id) pool.execute([&order, id] { order.push_back(id); });
    Check(order == std::vector{0}, "no-lost-task: the oldest task was not handed back");
    gate.Open();
  }
  Check(order == std::vector{0, 1, 2}, "fifo: the waiting tasks ran out of order");
}

// The policy calls the pool, which would deadlock if it ran under the pool's lock.
inline void OwnPolicyMayUseThePool(Spec&) {
  oracles::Gate gate;
  int runs = 0;
  {
    EagerExecutor pool({.max = 1, .capacity = 0, .policy = [&](const Rejection& rejection) {
                          Check(rejection.why == Outcome::kFull && pool.counters().active == 1,
                                "no-spurious-rejection: the policy ran though there was room");
                          gate.Open();
                          return rejection.resubmit({.wait_until = kNever});
                        }});
    pool.execute([&gate] { gate.Pass(); });
    const Outcome outcome = pool.execute([&runs] { ++runs; });
    Check(outcome == Outcome::kAccepted, "no-lost-task: no second try");
  }
  Check(runs == 1, oracles::kNeverRan);
}

// The start of a second worker fails, by returning no thread, so only the queue is left.
inline void FailedStartFallsBackOnQueue(Spec&) {
  oracles::Gate gate;
  bool may_start = false;
  const auto start = [&may_start](std::function<void()> body) {
    return std::exchange(may_start, false) ? std::thread(std::move(body)) : std::thread();
  };
  EagerExecutor pool({.max = 2, .capacity = 1, .hooks = {.start_thread = start}});
  Task task = [&gate] { gate.Pass(); };
  Check(ExecuteOrCatch(pool, task) == Outcome::kNoThread && task,
        "no-lost-task: a pool with no thread took a task");
  may_start = true;
  pool.execute(std::move(task));
  Check(pool.execute([] {}) == Outcome::kAccepted, "no-spurious-rejection: the queue had room");
  task = [] {};
  Check(ExecuteOrCatch(pool, task) == Outcome::kNoThread,
        "no-spurious-rejection: a pool below max said that it was full");
  gate.Open();
}

}  // namespace poolproof::models

#endif  // POOLPROOF_MODELS_SCENARIOS_POLICIES_H_
