// Turns a Spec into a pool and an oracles::Scenario. Its settings have the names of the fields.

#ifndef POOLPROOF_MODELS_SCENARIOS_SWEEP_H_
#define POOLPROOF_MODELS_SCENARIOS_SWEEP_H_

#include <type_traits>

#include "checker/model.h"
#include "models/oracles/reference_adapters.h"
#include "models/oracles/scenario.h"
#include "models/scenarios/spec.h"

namespace poolproof::models {

using oracles::Scenario;

inline Scenario ChooseScenario(Spec& spec) {
  Scenario scenario;
  scenario.core = spec.Number("core", 1);
  scenario.max = spec.Number("max", 1);
  scenario.capacity = spec.Number("capacity", 1);
  if (spec.Flag("expiry")) scenario.keep_alive = oracles::kPatience;
  scenario.core_timeout = spec.Flag("core_timeout");
  scenario.prestart = spec.Flag("prestart");
  scenario.policy = static_cast<oracles::Policy>(
      ChooseName(spec.Text("policy", "discard"),
                 {"discard", "throw", "block", "block_for", "caller_runs", "discard_oldest"}));
  scenario.submitters = spec.Number("submitters", 1);
  scenario.tasks_each = spec.Number("tasks_each", 1);
  scenario.warm_up = spec.Number("warm_up", 0);
  scenario.growers = spec.Number("growers", 0);
  scenario.grow_by = spec.Number("grow_by", 1);
  scenario.stop = static_cast<oracles::Stop>(
      ChooseName(spec.Text("stop", "shutdown"), {"shutdown", "shutdown_now", "destroy"}));
  scenario.tasks_throw = spec.Flag("tasks_throw");
  scenario.tasks_submit = spec.Flag("tasks_submit");
  scenario.tasks_shut_down = spec.Flag("tasks_shut_down");
  scenario.failing_starts = spec.Number("failing_starts", 0);
  return scenario;
}

template <typename P, typename Run>
void RunOn(const Scenario& scenario, Run run) {
  const auto call = [&] { return run.template operator()<P>(scenario); };
  if constexpr (std::is_void_v<decltype(call())>) {
    call();
  } else {
    Check(call() == oracles::Result::kHeld, "bad scenario: it does not apply to this pool");
  }
}

// Calls `run.operator()<Adapter>(scenario)` for each combination in which core is at most max.
template <typename Run>
void Sweep(Spec& spec, Run run) {
  MustReach("end");
  const int pool = ChooseName(spec.Text("pool", "eager"), {"eager", "jdk", "growable"});
  const Scenario scenario = ChooseScenario(spec);
  if (scenario.core > scenario.max) return;
  if (pool == 0) RunOn<oracles::EagerAdapter>(scenario, run);
  if (pool == 1) RunOn<oracles::JdkOrderAdapter>(scenario, run);
  if (pool == 2) RunOn<oracles::GrowableAdapter>(scenario, run);
  Reach("end");
}

}  // namespace poolproof::models

#endif  // POOLPROOF_MODELS_SCENARIOS_SWEEP_H_
