// Futures, stopping, termination, and the two waits that could never end.

#ifndef POOLPROOF_MODELS_SCENARIOS_LIFECYCLE_H_
#define POOLPROOF_MODELS_SCENARIOS_LIFECYCLE_H_

#include <chrono>
#include <future>
#include <latch>
#include <memory>
#include <stop_token>
#include <vector>

#include "checker/model.h"
#include "models/oracles/instruments.h"
#include "models/scenarios/sweep.h"
#include "reference/eager_executor.h"
#include "reference/growable_pool.h"

namespace poolproof::models {

template <typename Error, typename Call>
bool Throws(Call call) {
  try {
    call();
  } catch (const Error&) {
    return true;
  }
  return false;
}

// Whether its task runs, is refused or is handed back and dropped, a future becomes ready.
inline void FutureIsAlwaysSettled(Spec&) {
  bool ran = false;
  GrowablePool pool({.workers = 1, .policy = Discard()});
  std::thread stopper([&pool] { pool.shutdown_now(); });
  std::future<int> answer = pool.submit([&ran] {
    ran = true;
    return 42;
  });
  const bool broken = Throws<std::future_error>(
      [&answer] { Check(answer.get() == 42, "no-lost-task: the future has the wrong value"); });
  Reach(broken ? "broken" : "kept");
  Check(ran != broken, "no-lost-task: the future is wrong about whether the task ran");
  stopper.join();
}

// The stop callback calls the pool, which would deadlock if it ran under the pool's lock.
inline void ShutdownNowInterruptsAndHandsBack(Spec&) {
  std::latch stopped(1);
  std::vector<int> order;
  EagerExecutor pool({.max = 1, .capacity = 2});
  pool.execute([&] {
    const std::stop_callback on_stop(pool.stop_token(), [&] {
      Check(pool.is_shutdown(), "clean-shutdown: a stop was requested on a running pool");
      stopped.count_down();
    });
    stopped.wait();
  });
  for (int id = 0; id < 2; ++id) pool.execute([&order, id] { order.push_back(id); });
  for (Task& task : pool.shutdown_now()) task();
  Check(order == std::vector{0, 1}, "no-lost-task: the waiting tasks were not handed back");
  pool.await_termination();
}

// Each of `submitters` threads awaits termination, with or without a timeout.
template <typename P>
void TerminationWakesEveryWaiter(const Scenario& scenario) {
  std::vector<int> runs(scenario.tasks_each);
  oracles::Threads waiters;
  P adapter(scenario);
  for (int& count : runs) adapter.Execute([&count] { ++count; });
  Check(!adapter.pool.is_terminated(), "clean-shutdown: a running pool has terminated");
  waiters.Spawn(scenario.submitters, [&](int) {
    if (Choose(2) == 0) {
      adapter.pool.await_termination();
    } else if (!adapter.pool.await_termination(oracles::kPatience)) {
      return Reach("timed out");
    }
    for (const int count : runs) Check(count == 1, "clean-shutdown: terminated before a task ran");
    Check(adapter.pool.is_terminated(), "clean-shutdown: the wait ended before termination");
  });
  adapter.Shutdown();
  waiters.Join();
}

// A timed wait ends on a running pool, and says no only if the pool outlasted the timeout.
inline void TimedAwaitTellsTheTruth(Spec&) {
  EagerExecutor pool;
  Check(!pool.await_termination(oracles::kPatience), "clean-shutdown: a running pool terminated");
  const auto deadline = std::chrono::steady_clock::now() + oracles::kPatience;
  bool terminated = false;
  std::thread waiter([&] { terminated = pool.await_termination(oracles::kPatience); });
  pool.shutdown();
  const bool in_time = std::chrono::steady_clock::now() < deadline;
  waiter.join();
  if (in_time) Reach("in time");
  Check(terminated || !in_time, "clean-shutdown: a wait missed a termination that was in time");
}

// Whatever another thread sees of a pool that is stopping, it sees in the lifecycle's order.
inline void ObserverSeesLifecycleInOrder(Spec&) {
  GrowablePool pool({.workers = 1});
  std::thread observer([&pool] {
    const bool terminated = pool.is_terminated();
    const bool has_worker = pool.counters().workers == 1;
    const bool shut_down = pool.is_shutdown();
    Check(!(terminated && has_worker) && (has_worker || shut_down),
          "clean-shutdown: the pool's states were seen out of order");
  });
  pool.shutdown();
  observer.join();
}

// A task's captures may call the pool as they are destroyed, and are gone by termination.
inline void TaskIsDestroyedUnlocked(Spec&) {
  int runs = 0;
  int destroyed = 0;
  GrowablePool pool({.workers = 1});
  const auto on_destroy = [&destroyed](GrowablePool* owner) {
    destroyed += owner->counters().active == 1 ? 1 : 0;
  };
  using Capture = std::unique_ptr<GrowablePool, decltype(on_destroy)>;
  pool.execute([&runs, capture = Capture(&pool, on_destroy)] {
    Check(++runs == 1, "no-lost-task: a task ran twice");
  });
  AwaitOthersBlocked();
  Check(pool.counters().completed == 1 && destroyed == 1,
        "no-lost-task: an idle worker kept its last task");
}

// A worker may await another pool, but not its own.
inline void AwaitingOwnPoolIsReported(Spec&) {
  EagerExecutor other;
  other.shutdown();
  EagerExecutor pool;
  pool.execute([&] {
    other.await_termination();
    Check(Throws<SelfDeadlockError>([&pool] { pool.await_termination(); }),
          "survives-faults: a worker awaited its own pool");
  });
}

// With a timeout the wait does end, so it is no error.
inline void WorkerMayBlockWithTimeout(Spec&) {
  EagerExecutor pool({.max = 1, .capacity = 0, .policy = BlockFor(oracles::kPatience)});
  std::future<Outcome> nested = pool.submit([&pool] { return pool.execute([] {}); });
  Check(nested.get() == Outcome::kTimedOut, "survives-faults: a worker's wait did not time out");
}

// Every worker submits to its own full pool, `tasks_each` times over. Exactly one in each round is
// told that the wait could never end, which frees the rest. Requires capacity 0 and core = max.
template <typename P>
void BlockingEveryWorkerIsReported(const Scenario& scenario) {
  oracles::Tally reported;
  P adapter(scenario);
  for (int round = 1; round <= scenario.tasks_each; ++round) {
    oracles::Gate gate;
    for (int worker = 0; worker < scenario.max; ++worker) {
      adapter.Execute([&] {
        gate.Pass();
        if (Throws<SelfDeadlockError>([&adapter] { adapter.Execute([] {}); })) reported.Add();
      });
    }
    gate.Open();
    AwaitOthersBlocked();
    const Counters counters = adapter.pool.counters();
    Check(counters.active == 0, "no-lost-wakeup: a worker stays blocked on its own pool");
    Check(reported.Read() == round, "survives-faults: not exactly one worker was told");
  }
}

}  // namespace poolproof::models

#endif  // POOLPROOF_MODELS_SCENARIOS_LIFECYCLE_H_
