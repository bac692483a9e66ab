// The contract's oracles on the reference pools, with random sizes, policies and faults.

#include <fmt/format.h>

#include <catch2/catch_template_test_macros.hpp>
#include <chrono>
#include <initializer_list>

#include "checker/model.h"
#include "models/oracles/pool_oracles.h"
#include "models/oracles/reference_adapters.h"
#include "stress/stress.h"

namespace poolproof::oracles {
namespace {

int Between(int least, int most) { return least + Choose(most - least + 1); }
bool OneIn(int count) { return Choose(count) == 0; }

template <typename T>
T OneOf(std::initializer_list<T> values) {
  return values.begin()[Choose(static_cast<int>(values.size()))];
}

// `size` bounds the workers, the capacity and the submitters.
Scenario RandomScenario(int size) {
  Scenario scenario;
  scenario.max = Between(1, size);
  scenario.core = Between(0, scenario.max);
  scenario.capacity = Between(0, size);
  if (!OneIn(3)) scenario.keep_alive = std::chrono::microseconds(OneOf({0, 1, 100}));
  scenario.core_timeout = OneIn(3);
  scenario.prestart = OneIn(4);
  scenario.policy = OneOf({Policy::kDiscard, Policy::kThrow, Policy::kBlock, Policy::kBlockFor,
                           Policy::kCallerRuns, Policy::kDiscardOldest});
  scenario.submitters = Between(1, size);
  scenario.tasks_each = Between(1, 6);
  scenario.growers = OneIn(4) ? Between(1, 2) : 0;
  scenario.grow_by = Between(0, size);
  scenario.stop = OneOf({Stop::kShutdown, Stop::kShutdownNow});
  scenario.tasks_throw = OneIn(4);
  scenario.tasks_submit = scenario.policy != Policy::kBlock && OneIn(4);
  scenario.tasks_shut_down = OneIn(4);
  scenario.failing_starts = OneIn(4) ? Between(1, 3) : 0;
  return scenario;
}

void Run(Result (*oracle)(const Scenario&), const Scenario& s) {
  stress::Describe(fmt::format(
      "core={} max={} capacity={} keep_alive_us={} core_timeout={} prestart={} policy={} "
      "submitters={} tasks_each={} warm_up={} growers={} grow_by={} stop={} tasks_throw={} "
      "tasks_submit={} tasks_shut_down={} failing_starts={}",
      s.core, s.max, s.capacity, s.keep_alive ? s.keep_alive->count() : -1, s.core_timeout,
      s.prestart, static_cast<int>(s.policy), s.submitters, s.tasks_each, s.warm_up, s.growers,
      s.grow_by, static_cast<int>(s.stop), s.tasks_throw, s.tasks_submit, s.tasks_shut_down,
      s.failing_starts));
  Check(oracle(s) == Result::kHeld, "the oracle skipped a reference pool");
}

#define POOL_TEST(name) TEMPLATE_TEST_CASE(name, "", EagerAdapter, JdkOrderAdapter, GrowableAdapter)

POOL_TEST("no task is lost under any policy or fault") {
  for (const char* point : {"accepted", "refused", "task threw", "start failed"}) MustReach(point);
  stress::Repeat(150, [] { Run(NoLostTask<TestType>, RandomScenario(5)); });
}

POOL_TEST("held tasks fill the pool exactly") {
  MustReach("refused");
  stress::Repeat(150, [] {
    Scenario scenario = RandomScenario(5);
    scenario.policy = OneOf({Policy::kDiscard, Policy::kThrow, Policy::kBlockFor});
    scenario.warm_up = Between(0, 2);
    Run(HeldTasks<TestType>, scenario);
  });
}

POOL_TEST("blocked submitters wake") {
  MustReach("submitter blocked");
  stress::Repeat(100, [] {
    Run(OneIn(2) ? NoLostWakeup<TestType> : ShutdownWakesSubmitters<TestType>, RandomScenario(4));
  });
}

POOL_TEST("destruction races with tasks in flight") {
  stress::Repeat(100, [] {
    Scenario scenario = RandomScenario(5);
    scenario.stop = Stop::kDestroy;
    Run(CleanShutdown<TestType>, scenario);
  });
}

TEMPLATE_TEST_CASE("idle workers are reused", "", EagerAdapter, JdkOrderAdapter) {
  stress::Repeat(40, [] { Run(NoNeedlessGrowth<TestType>, RandomScenario(4)); });
}

// The two long tests come last, so that a broken pool fails early.

// 3 pools x 3,400 rounds is over 10,000 races.
POOL_TEST("shutdown races with submitters") {
  for (const char* point : {"accepted", "refused"}) MustReach(point);
  stress::Repeat(3400, [] { Run(CleanShutdown<TestType>, RandomScenario(3)); });
}

// Blocking with no failing start accepts every task: 3 pools x 7 rounds x 48,000 is over a million.
POOL_TEST("no task is lost under sustained load") {
  stress::Repeat(7, [] {
    Scenario scenario = RandomScenario(8);
    scenario.policy = Policy::kBlock;
    scenario.capacity = OneOf({16, 256, 4096});
    scenario.tasks_each = 48'000 / scenario.submitters + 1;
    scenario.tasks_throw = scenario.tasks_submit = false;
    scenario.failing_starts = 0;
    if (scenario.keep_alive) scenario.keep_alive = std::chrono::milliseconds(1);
    Run(NoLostTask<TestType>, scenario);
  });
}

}  // namespace
}  // namespace poolproof::oracles
