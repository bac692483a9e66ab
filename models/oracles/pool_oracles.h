// The contract's properties, as oracles for any pool with an adapter (see scenario.h). Each runs
// one scenario, under the checker or on real threads, and fails with the name of the broken
// property.
//
//   int main() { oracles::NoLostTask<MyAdapter>({.max = 2, .submitters = 2}); }
//
// Every oracle also checks that each accepted task ran once. For survives-faults, turn on the
// scenario's faults. For race-free, run any oracle under the checker or a sanitizer.

#ifndef POOLPROOF_MODELS_ORACLES_POOL_ORACLES_H_
#define POOLPROOF_MODELS_ORACLES_POOL_ORACLES_H_

#include <algorithm>

#include "checker/model.h"
#include "models/oracles/instruments.h"
#include "models/oracles/scenario.h"
#include "models/oracles/trial.h"

namespace poolproof::oracles {

// Accepted tasks run with no help from a later submission or from shutdown.
template <typename P>
Result NoLostTask(const Scenario& scenario) {
  ThreadStarts starts;
  Tally finished;
  Trial<P> trial(starts.Failing(scenario));
  trial.Start([&](int id) { trial.Misbehave(id, [&finished] { finished.Add(); }); });
  trial.JoinClients();
  AwaitOthersBlocked();
  // A worker that waits for room with a timeout looks blocked, but will move on.
  const bool settled = !scenario.tasks_submit || scenario.policy != Policy::kBlockFor;
  Check(!settled || finished.Read() >= trial.Accepted(),
        "no-lost-task: every thread is blocked, yet an accepted task has not run");
  if (scenario.failing_starts == 0 && !scenario.tasks_submit) {
    const bool blocks = CanBlock<P> && scenario.policy == Policy::kBlock;
    const bool never_full = !Bounded<P> || scenario.tasks() <= scenario.capacity;
    Check(!(blocks || never_full) || trial.Accepted() == scenario.tasks(),
          "no-spurious-rejection: a task was refused that had room, or could wait for it");
  }
  trial.Finish();
  return Result::kHeld;
}

// What a pool made of a load of held tasks, once it had settled.
struct HeldLoad {
  int accepted = 0;
  int running = 0;
  int added = 0;          // By the growers.
  int workers = 0;        // If the pool counts them,
  int workers_after = 0;  // and again once it has settled after the release.
};

// Requires a policy that refuses: kDiscard, kThrow or kBlockFor.
template <typename P>
HeldLoad HoldTasks(const Scenario& scenario) {
  ThreadStarts starts;
  Tally running;
  Gate gate;
  Trial<P> trial(starts.Failing(scenario));
  trial.Start([&](int) {
    running.Add();
    gate.Pass();
  });
  trial.JoinClients();
  AwaitOthersBlocked();
  HeldLoad load{.accepted = trial.Accepted(), .running = running.Read(), .added = trial.Added()};
  if constexpr (CountsWorkers<P>) load.workers = load.workers_after = trial.pool().Workers();
  gate.Open();
  if constexpr (CountsWorkers<P>) {
    if (scenario.keep_alive) {
      AwaitOthersBlocked();
      load.workers_after = trial.pool().Workers();
    }
  }
  trial.Finish();
  return load;
}

// A failed start excuses the refusal, or the wait, of one task.
template <typename P>
void CheckNoSpuriousRejection(const Scenario& scenario, const HeldLoad& load) {
  const int room =
      Bounded<P> ? scenario.capacity + (GrowsOnDemand<P> ? scenario.max : 0) : scenario.tasks();
  Check(load.accepted >= std::min(scenario.tasks() - scenario.failing_starts, room),
        "no-spurious-rejection: a task was refused though the pool was not full");
}

inline void CheckEagerGrowth(const Scenario& scenario, const HeldLoad& load) {
  Check(load.running >= std::min(load.accepted - scenario.failing_starts, scenario.max),
        "eager-growth: a task waits though the pool could grow");
}

template <typename P>
void CheckWithinBounds(const Scenario& scenario, const HeldLoad& load) {
  Check(std::max(load.running, load.workers) <= scenario.max,
        "within-bounds: there are more than max workers");
  Check(!Bounded<P> || load.accepted - load.running <= scenario.capacity,
        "within-bounds: more than capacity tasks are waiting");
  Check(scenario.core_timeout || load.workers_after >= std::min(scenario.core, load.workers),
        "within-bounds: expiry took the pool below core");
  if (CanAddWorkers<P> && CountsWorkers<P> && !GrowsOnDemand<P> && scenario.failing_starts == 0) {
    const int initial = std::clamp(scenario.core, 1, scenario.max);
    Check(load.added == std::min(scenario.growers * scenario.grow_by, scenario.max - initial) &&
              load.workers == initial + load.added,
          "within-bounds: add_workers did not start, or report, what fits below max");
  }
}

template <typename P>
Result NoSpuriousRejection(const Scenario& scenario) {
  CheckNoSpuriousRejection<P>(scenario, HoldTasks<P>(scenario));
  return Result::kHeld;
}

template <typename P>
Result EagerGrowth(const Scenario& scenario) {
  if (!Eager<P>) return Result::kSkipped;
  CheckEagerGrowth(scenario, HoldTasks<P>(scenario));
  return Result::kHeld;
}

template <typename P>
Result WithinBounds(const Scenario& scenario) {
  CheckWithinBounds<P>(scenario, HoldTasks<P>(scenario));
  return Result::kHeld;
}

// The last three together, for the cost of one.
template <typename P>
Result HeldTasks(const Scenario& scenario) {
  const HeldLoad load = HoldTasks<P>(scenario);
  CheckNoSpuriousRejection<P>(scenario, load);
  if (Eager<P>) CheckEagerGrowth(scenario, load);
  CheckWithinBounds<P>(scenario, load);
  return Result::kHeld;
}

// In each of `tasks_each` rounds every submitter sends one task to a settled pool, which therefore
// never needs more workers than there are submitters.
template <typename P>
Result NoNeedlessGrowth(const Scenario& scenario) {
  if constexpr (GrowsOnDemand<P> && CountsWorkers<P>) {
    ThreadStarts starts;
    Ledger ledger(scenario.tasks());
    {
      P pool(starts.Failing(scenario));
      for (int round = 0; round < scenario.tasks_each; ++round) {
        Threads clients;
        clients.Spawn(scenario.submitters, [&](int submitter) {
          ledger.Submit(pool, round * scenario.submitters + submitter, [] {});
        });
        clients.Join();
        AwaitOthersBlocked();
        Check(pool.Workers() <= std::max(scenario.core, scenario.submitters),
              "no-needless-growth: the pool grew above core while a worker was idle");
      }
    }
    ledger.CheckEachRanOnce();
    return Result::kHeld;
  }
  return Result::kSkipped;
}

// Submitters block on a pool full of held tasks. Then `release` must get every one of them moving.
template <typename P, typename Release>
void BlockSubmitters(Scenario scenario, Release release, const char* message) {
  scenario.policy = Policy::kBlock;
  ThreadStarts starts;
  Tally returned;
  Gate gate;
  Trial<P> trial(starts.Failing(scenario));
  trial.Start([&](int) { gate.Pass(); }, [&] { returned.Add(); });
  AwaitOthersBlocked();
  if (returned.Read() < scenario.submitters) Reach("submitter blocked");
  const bool opened = release(trial.pool(), gate);
  AwaitOthersBlocked();
  Check(returned.Read() == scenario.submitters, message);
  if (!opened) gate.Open();
  trial.Finish();
}

template <typename P>
Result NoLostWakeup(const Scenario& scenario) {
  if (!CanBlock<P>) return Result::kSkipped;
  const auto open = [](P&, Gate& gate) {
    gate.Open();
    return true;
  };
  BlockSubmitters<P>(scenario, open, "no-lost-wakeup: a submitter stays blocked on an idle pool");
  return Result::kHeld;
}

template <typename P>
Result ShutdownWakesSubmitters(const Scenario& scenario) {
  if constexpr (CanBlock<P> && CanShutDown<P>) {
    const auto shut_down = [](P& pool, Gate&) {
      pool.Shutdown();
      return false;
    };
    BlockSubmitters<P>(scenario, shut_down, "clean-shutdown: a submitter stays blocked");
    return Result::kHeld;
  }
  return Result::kSkipped;
}

template <typename P>
void ShutDownAsAsked(P& pool, Stop stop) {
  if constexpr (CanShutDownNow<P>) {
    if (stop == Stop::kShutdownNow) {
      for (auto& task : pool.ShutdownNow()) {
        Reach("handed back");
        try {
          task();
        } catch (const TaskFault&) {  // NOLINT(bugprone-empty-catch): the ledger has the run.
        }
      }
      return;
    }
  }
  pool.Shutdown();
}

// Shuts the pool down while its clients are calling it.
template <typename P>
void RaceShutdown(Trial<P>& trial, Stop stop) {
  ShutDownAsAsked(trial.pool(), stop);
  if constexpr (CanAwaitTermination<P>) trial.pool().AwaitTermination();
  const auto check_no_workers = [&] {
    if constexpr (CanAwaitTermination<P> && CountsWorkers<P>) {
      Check(trial.pool().Workers() == 0, "clean-shutdown: a terminated pool has a worker");
    }
  };
  check_no_workers();
  trial.JoinClients();
  Check(!trial.pool().Execute([] {}), "clean-shutdown: a task was accepted after shutdown");
  if constexpr (CanAddWorkers<P>) {
    Check(trial.pool().AddWorkers(1) == 0, "clean-shutdown: a worker was added after shutdown");
  }
  check_no_workers();
}

// Shutdown races with the clients, or destruction with the tasks in flight.
template <typename P>
Result CleanShutdown(const Scenario& scenario) {
  if (scenario.stop != Stop::kDestroy && !CanShutDown<P>) return Result::kSkipped;
  if (scenario.stop == Stop::kShutdownNow && !CanShutDownNow<P>) return Result::kSkipped;
  ThreadStarts starts;
  Trial<P> trial(starts.Counted(scenario));
  trial.Start([&](int id) {
    if constexpr (CanShutDown<P>) {
      if (scenario.tasks_shut_down && id == 0) trial.pool().Shutdown();
    }
    trial.Misbehave(id, [] {});
  });
  if constexpr (CanShutDown<P>) {
    if (scenario.stop != Stop::kDestroy) RaceShutdown(trial, scenario.stop);
  }
  trial.Finish("clean-shutdown: a task was accepted, but the pool ended without running it");
  Check(starts.Alive() == 0, "clean-shutdown: a thread outlived the destructor");
  return Result::kHeld;
}

}  // namespace poolproof::oracles

#endif  // POOLPROOF_MODELS_ORACLES_POOL_ORACLES_H_
