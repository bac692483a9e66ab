// Which tasks a pool accepts, and when it grows and shrinks.

#ifndef POOLPROOF_MODELS_SCENARIOS_ADMISSION_H_
#define POOLPROOF_MODELS_SCENARIOS_ADMISSION_H_

#include <algorithm>
#include <chrono>
#include <functional>
#include <latch>
#include <thread>
#include <utility>

#include "checker/model.h"
#include "models/oracles/instruments.h"
#include "models/scenarios/sweep.h"

namespace poolproof::models {

// The whole eager path at once: offers, lost races, retries and expiry, against a shutdown.
template <typename P>
void AdmitsUntilShutdown(const Scenario& scenario) {
  oracles::Ledger ledger(scenario.submitters);
  oracles::Threads clients;
  P adapter(scenario);
  const int room = scenario.capacity + (oracles::GrowsOnDemand<P> ? scenario.max : 1);
  clients.Spawn(scenario.submitters, [&](int id) {
    if (ledger.Submit(adapter, id, [] {}) || scenario.submitters > room) return;
    Check(adapter.pool.is_shutdown(), "no-spurious-rejection: a running pool with room refused");
  });
  adapter.pool.shutdown();
  adapter.pool.await_termination();
  clients.Join();
  ledger.CheckEachRanOnce();
  const Counters counters = adapter.pool.counters();
  Check(counters.workers == 0, "clean-shutdown: a terminated pool has a worker");
  Check(counters.peak_workers <= scenario.max, "within-bounds: there were more than max workers");
}

// Held tasks arrive one by one, so each has exactly one right place, which the counters show.
template <typename P>
void FillsInOrder(const Scenario& scenario) {
  oracles::Gate gate;
  P adapter(scenario);
  const int first = oracles::Eager<P> ? scenario.max : std::max(scenario.core, 1);
  const int last = oracles::GrowsOnDemand<P> ? scenario.max : first;
  for (int tasks = 1; tasks <= last + scenario.capacity; ++tasks) {
    Check(adapter.Execute([&gate] { gate.Pass(); }), "no-spurious-rejection: the pool had room");
    const int waiting = std::clamp(tasks - first, 0, scenario.capacity);
    const Counters counters = adapter.pool.counters();
    Check(counters.waiting == waiting && counters.active == tasks - waiting,
          "within-bounds: a task is not where the pool's order puts it");
  }
  Check(!adapter.Execute([] {}), "within-bounds: a full pool accepted a task");
  gate.Open();
  adapter.pool.shutdown();
  adapter.pool.await_termination();
  const Counters counters = adapter.pool.counters();
  Check(counters.completed == last + scenario.capacity && counters.rejected == 1 &&
            counters.peak_workers == last && counters.active == 0,
        "no-lost-task: the counters do not add up");
}

// Below core a submission starts a worker even if one is idle, and prestart starts the rest.
template <typename P>
void GrowsToCore(const Scenario& scenario) {
  P adapter(scenario);
  for (int task = 0; task < scenario.tasks_each; ++task) {
    adapter.Execute([] {});
    AwaitOthersBlocked();
  }
  const int expected = std::min(scenario.tasks_each, std::max(scenario.core, 1));
  Check(adapter.Workers() == expected, "no-needless-growth: sequential tasks gave the wrong size");
  Check(adapter.AddWorkers(1) == std::max(scenario.core - expected, 0) &&
            adapter.Workers() == std::max(scenario.core, expected),
        "within-bounds: prestart did not stop at core");
}

// A worker that never expires leaves `expired` waiting, which is a deadlock.
template <typename P>
void ShrinksToCore(Scenario scenario) {
  const int keep = scenario.core_timeout ? 0 : scenario.core;
  std::latch expired(scenario.max - keep);
  oracles::Tally ended;
  scenario.start_thread = [&, above = scenario.max - keep](std::function<void()> body) {
    return std::thread([&, above, body = std::move(body)] {
      body();
      if (ended.Add() <= above) expired.count_down();
    });
  };
  oracles::Gate gate;
  P adapter(scenario);
  while (adapter.Execute([&gate] { gate.Pass(); })) continue;
  gate.Open();
  expired.wait();
  AwaitOthersBlocked();
  Check(adapter.Workers() == keep, "within-bounds: expiry did not stop at core");
}

// A worker expires once it has been idle for the keep-alive, and no sooner.
inline void WorkerStaysForKeepAlive(Spec&) {
  const auto deadline = std::chrono::steady_clock::now() + oracles::kPatience;
  EagerExecutor pool({.keep_alive = oracles::kPatience});
  pool.execute([] {});
  if (pool.counters().workers == 1) return;
  Reach("expired");
  Check(std::chrono::steady_clock::now() >= deadline, "within-bounds: a worker expired early");
}

// After any failed starts the slots are free again: the pool can still reach max.
template <typename P>
void FailedStartsFreeTheirSlots(const Scenario& scenario) {
  oracles::ThreadStarts starts;
  P adapter(starts.Failing(scenario));
  Count workers = adapter.Workers();
  for (int call = 0; call <= scenario.failing_starts; ++call) {
    workers += adapter.AddWorkers(scenario.max);
    Check(adapter.Workers() == workers, "within-bounds: the count of started workers is wrong");
  }
  Check(workers == (oracles::GrowsOnDemand<P> ? scenario.core : scenario.max),
        "within-bounds: a failed start changed how far the pool can grow");
}

}  // namespace poolproof::models

#endif  // POOLPROOF_MODELS_SCENARIOS_ADMISSION_H_
