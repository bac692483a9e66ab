// Oracles for what models/oracles does not ask, or cannot tell apart from another defect.

#ifndef POOLPROOF_MODELS_PUBLISHED_PROBES_H_
#define POOLPROOF_MODELS_PUBLISHED_PROBES_H_

#include <chrono>
#include <functional>
#include <limits>
#include <stdexcept>
#include <string_view>
#include <system_error>
#include <thread>
#include <utility>

#include "checker/model.h"
#include "models/oracles/by_name.h"
#include "models/oracles/reference_adapters.h"

namespace poolproof::published {

using oracles::Gate;
using oracles::Scenario;
using oracles::Tally;

// The pool settles after each held task, so no two submissions can count on the same worker.
template <typename P>
void GrowsForEachTask(const Scenario& scenario) {
  Tally running;
  Gate gate;
  oracles::Trial<P> trial(scenario);
  for (int accepted = 1; accepted <= scenario.tasks(); ++accepted) {
    const bool taken = trial.pool().Execute([&] {
      running.Add();
      gate.Pass();
    });
    if (!taken) break;
    AwaitOthersBlocked();
    oracles::CheckEagerGrowth(scenario, {.accepted = accepted, .running = running.Read()});
  }
  gate.Open();
  trial.Finish();
}

// A task is held only if the policy runs it in the caller. The queued ones must still run.
template <typename P>
void CallerRunsStallsNobody(Scenario scenario) {
  scenario.policy = oracles::Policy::kCallerRuns;
  Tally unstarted;
  Gate gate;
  P pool(scenario);
  std::thread submitter([&] {
    for (int task = 0; task < scenario.tasks(); ++task) {
      unstarted.Add();
      pool.Execute([&, caller = std::this_thread::get_id()] {
        unstarted.Add(-1);
        if (std::this_thread::get_id() == caller) gate.Pass();
      });
    }
  });
  AwaitOthersBlocked();
  Check(unstarted.Read() == 0, "no-lost-wakeup: an idle worker cannot reach a queued task");
  gate.Open();
  submitter.join();
}

template <typename P>
void WaitsBeforeRefusing(Scenario scenario) {
  scenario.policy = oracles::Policy::kBlockFor;
  Gate gate;
  P pool(scenario);
  std::chrono::steady_clock::time_point start;
  do {
    start = std::chrono::steady_clock::now();
  } while (pool.Execute([&gate] { gate.Pass(); }));
  Check(std::chrono::steady_clock::now() - start >= oracles::kPatience,
        "no-spurious-rejection: a task was refused before its timeout");
  gate.Open();
}

// Asks for `count` workers, which the pool may refuse as a bad argument, and then for max.
template <typename P>
void StaysWithinMaxAfter(int count, Scenario scenario) {
  int starts = 0;
  scenario.start_thread = [&starts, max = scenario.max](std::function<void()> body) {
    Check(++starts <= max, "within-bounds: there are more than max workers");
    return std::thread(std::move(body));
  };
  P pool(scenario);
  try {
    pool.AddWorkers(count);
  } catch (const std::invalid_argument&) {
    Reach("count refused");
  }
  pool.AddWorkers(scenario.max);
}

template <typename P>
void ReachesMaxAfterFailedStart(Scenario scenario) {
  bool fail = false;
  scenario.start_thread = [&fail](std::function<void()> body) {
    if (fail) throw std::system_error(std::make_error_code(std::errc::not_enough_memory));
    return std::thread(std::move(body));
  };
  P pool(scenario);
  fail = true;
  pool.AddWorkers(scenario.max);
  fail = false;
  pool.AddWorkers(scenario.max);
  Check(pool.Workers() == scenario.max, "survives-faults: a failed start kept its slot");
}

// Runs one of these, or of the common oracles.
template <typename P>
void RunProbe(std::string_view name, const Scenario& scenario) {
  if constexpr (oracles::GrowsOnDemand<P>) {
    if (name == "GrowsForEachTask") return GrowsForEachTask<P>(scenario);
  } else {
    if (name == "CallerRunsStallsNobody") return CallerRunsStallsNobody<P>(scenario);
    if (name == "WaitsBeforeRefusing") return WaitsBeforeRefusing<P>(scenario);
    if (name == "NegativeCount") return StaysWithinMaxAfter<P>(-1, scenario);
    if (name == "HugeCount")
      return StaysWithinMaxAfter<P>(std::numeric_limits<int>::max(), scenario);
    if (name == "ReachesMaxAfterFailedStart") return ReachesMaxAfterFailedStart<P>(scenario);
  }
  oracles::RunByName<P>(name, scenario);
}

}  // namespace poolproof::published

#endif  // POOLPROOF_MODELS_PUBLISHED_PROBES_H_
