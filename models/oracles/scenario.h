// The interface between the contract's oracles and a pool. An adapter needs only this:
//
//   struct MyAdapter {
//     explicit MyAdapter(const poolproof::oracles::Scenario& scenario) : pool(scenario.max) {}
//     bool Execute(std::function<void()> task) { return pool.Post(std::move(task)); }
//     MyPool pool;  // Its destructor runs the accepted tasks and joins the workers.
//   };
//
// Execute returns false if it refused the task. An adapter that gets a task handed back runs it, so
// "accepted" always means "runs exactly once". The concepts below name the optional parts; an
// oracle that needs a missing one returns kSkipped.

#ifndef POOLPROOF_MODELS_ORACLES_SCENARIO_H_
#define POOLPROOF_MODELS_ORACLES_SCENARIO_H_

#include <chrono>
#include <concepts>
#include <functional>
#include <optional>
#include <thread>

namespace poolproof::oracles {

enum class Policy { kDiscard, kThrow, kBlock, kBlockFor, kCallerRuns, kDiscardOldest };
enum class Stop { kShutdown, kShutdownNow, kDestroy };
enum class Result { kHeld, kSkipped };

using StartThread = std::function<std::thread(std::function<void()>)>;

struct Scenario {
  // The pool. An adapter ignores what its pool lacks.
  int core = 1;  // For a pool that does not grow on demand, the starting size.
  int max = 1;
  int capacity = 1;
  std::optional<std::chrono::microseconds> keep_alive = {};  // Without one, no worker expires.
  bool core_timeout = false;
  bool prestart = false;
  Policy policy = Policy::kDiscard;

  // The load.
  int submitters = 1;
  int tasks_each = 1;
  int warm_up = 0;  // Tasks run beforehand, so that the load meets idle or expiring workers.
  int growers = 0;  // Threads that each call AddWorkers(grow_by) meanwhile.
  int grow_by = 1;
  Stop stop = Stop::kShutdown;  // How CleanShutdown ends the pool.

  // The faults, for survives-faults.
  bool tasks_throw = false;
  bool tasks_submit = false;     // Each submits one more. Not with kBlock, which could deadlock.
  bool tasks_shut_down = false;  // In CleanShutdown, the first task shuts the pool down too.
  int failing_starts = 0;        // Up to this many thread starts fail, at any point.

  // Set by the oracle when it wants to see or fail thread starts. A pool with such a hook uses it.
  StartThread start_thread = {};

  int tasks() const { return submitters * tasks_each; }
};

// Refuses later tasks; the accepted ones still run. Need not wait for them.
template <typename P>
concept CanShutDown = requires(P pool) { pool.Shutdown(); };

// Returns a range of the tasks not started.
template <typename P>
concept CanShutDownNow = requires(P pool) { pool.ShutdownNow(); };

template <typename P>
concept CanAwaitTermination = requires(P pool) { pool.AwaitTermination(); };

// Returns how many it started.
template <typename P>
concept CanAddWorkers = requires(P pool) {
  { pool.AddWorkers(1) } -> std::integral;
};

template <typename P>
concept CountsWorkers = requires(P pool) {
  { pool.Workers() } -> std::integral;
};

// Each of these is a `static constexpr bool` of the adapter, false if absent.
template <typename P>
concept Bounded = P::kBounded;  // It honours `capacity`.

template <typename P>
concept GrowsOnDemand = P::kGrowsOnDemand;  // Submissions take it from `core` to `max` workers.

template <typename P>
concept Eager = P::kEager;  // It grows to `max` before a task waits.

template <typename P>
concept CanBlock = P::kCanBlock;  // It honours Policy::kBlock.

}  // namespace poolproof::oracles

#endif  // POOLPROOF_MODELS_ORACLES_SCENARIO_H_
