#include "models/scenarios/catalog.h"

#include <algorithm>
#include <string>

#include "checker/model.h"
#include "models/oracles/pool_oracles.h"
#include "models/scenarios/admission.h"
#include "models/scenarios/arguments.h"
#include "models/scenarios/hooks.h"
#include "models/scenarios/lifecycle.h"
#include "models/scenarios/policies.h"
#include "models/scenarios/queue.h"
#include "models/scenarios/spec.h"
#include "models/scenarios/sweep.h"

namespace poolproof::models {
namespace {

using oracles::CleanShutdown;
using oracles::HeldTasks;
using oracles::NoLostTask;
using oracles::NoLostWakeup;
using oracles::NoNeedlessGrowth;
using oracles::ShutdownWakesSubmitters;

struct Entry {
  std::string_view name;
  const char* properties;  // Besides race-free, which the checker always checks.
  void (*run)(Spec& spec);
};

#define SCENARIO(name, properties) \
  Entry { #name, properties, name }

// One that takes any pool's adapter and an oracles::Scenario.
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is a template.
#define SWEPT(name, properties)                                                      \
  Entry {                                                                            \
    #name, properties, [](Spec& spec) {                                              \
      Sweep(spec, []<typename P>(const Scenario& sizes) { return name<P>(sizes); }); \
    }                                                                                \
  }
// NOLINTEND(bugprone-macro-parentheses)

constexpr Entry kCatalog[] = {
    SCENARIO(QueueIsLinearizable, "fifo no-lost-wakeup within-bounds"),
    SCENARIO(QueueKeepsOrderAsItGrows, "fifo within-bounds"),
    SCENARIO(QueueDestroysWhatItMoves, "within-bounds"),
    SCENARIO(QueueWaitsTimeOut, "fifo no-lost-wakeup"),
    SCENARIO(ReceiverMayDestroyQueue, "fifo"),

    SWEPT(NoLostTask, "no-lost-task"),
    SWEPT(HeldTasks, "no-spurious-rejection eager-growth within-bounds no-lost-task"),
    SWEPT(NoNeedlessGrowth, "no-needless-growth no-lost-task"),
    SWEPT(NoLostWakeup, "no-lost-wakeup no-lost-task"),
    SWEPT(ShutdownWakesSubmitters, "clean-shutdown no-lost-wakeup no-lost-task"),
    SWEPT(CleanShutdown, "clean-shutdown no-lost-task"),

    SWEPT(AdmitsUntilShutdown, "no-spurious-rejection no-lost-task clean-shutdown within-bounds"),
    SWEPT(FillsInOrder, "no-spurious-rejection within-bounds"),
    SWEPT(GrowsToCore, "no-needless-growth within-bounds"),
    SWEPT(ShrinksToCore, "within-bounds"),
    SCENARIO(WorkerStaysForKeepAlive, "within-bounds"),
    SWEPT(FailedStartsFreeTheirSlots, "within-bounds"),

    SWEPT(CallerLearnsTaskFate, "no-lost-task"),
    SCENARIO(DiscardOldestHandsBackOldest, "no-lost-task fifo"),
    SCENARIO(OwnPolicyMayUseThePool, "no-lost-task no-spurious-rejection"),
    SCENARIO(FailedStartFallsBackOnQueue, "no-lost-task no-spurious-rejection survives-faults"),

    SCENARIO(FutureIsAlwaysSettled, "no-lost-task"),
    SCENARIO(ShutdownNowInterruptsAndHandsBack, "clean-shutdown no-lost-task"),
    SWEPT(TerminationWakesEveryWaiter, "clean-shutdown no-lost-wakeup"),
    SCENARIO(TimedAwaitTellsTheTruth, "clean-shutdown"),
    SCENARIO(ObserverSeesLifecycleInOrder, "clean-shutdown"),
    SCENARIO(TaskIsDestroyedUnlocked, "no-lost-task"),
    SCENARIO(AwaitingOwnPoolIsReported, "survives-faults"),
    SCENARIO(WorkerMayBlockWithTimeout, "survives-faults"),
    SWEPT(BlockingEveryWorkerIsReported, "no-lost-wakeup survives-faults"),

    SCENARIO(HookHearsTaskError, "survives-faults"),
    SCENARIO(PoolWithNoThreadIsNotBuilt, "survives-faults"),
    SCENARIO(SlowStartDelaysOnlyThoseWhoNeedIt, "no-lost-wakeup no-spurious-rejection"),
    SCENARIO(RetiredThreadMayAwaitPool, "clean-shutdown"),

    SCENARIO(BadArgumentsAreRefused, "survives-faults"),
    SCENARIO(HugeCountsMeanNoLimit, "within-bounds clean-shutdown"),
    SCENARIO(WorkerOutlivesAnyException, "survives-faults"),
    SCENARIO(EveryOutcomeHasItsOwnText, "no-lost-task"),
};

const Entry& Find(std::string_view name) {
  for (const Entry& entry : kCatalog) {
    if (entry.name == name) return entry;
  }
  Fail(std::string("bad scenario: no scenario has the name ").append(name).c_str());
}

void DescribeLine(std::string_view line, const Entry& entry) {
  std::string properties = entry.properties;
  // The HeldTasks oracle asks eager-growth of the eager order only.
  constexpr std::string_view kEagerOnly = " eager-growth";
  const bool eager =
      line.find(" pool=jdk") == line.npos && line.find(" pool=growable") == line.npos;
  if (const auto at = properties.find(kEagerOnly); !eager && at != line.npos) {
    properties.erase(at, kEagerOnly.size());
  }
  for (const char* fault : {" tasks_throw=", " tasks_submit=", " tasks_shut_down=", " failing_"}) {
    if (line.find(fault) == std::string_view::npos) continue;
    properties += " survives-faults";
    break;
  }
  const std::string_view sizes = line.substr(0, line.find(" reach="));
  Describe(std::string(sizes.substr(std::min(sizes.size(), entry.name.size() + 1))).c_str(),
           properties.append(" race-free").c_str());
}

// In a line, a hyphen stands for the space in a point's name.
void RequirePoints(std::string_view points) {
  for (const std::string_view each : Split(points, ',')) {
    std::string point(each);
    std::replace(point.begin(), point.end(), '-', ' ');
    if (!point.empty()) MustReach(point.c_str());
  }
}

}  // namespace

void RunScenario(std::string_view line) {
  Spec spec(line);
  const Entry& entry = Find(spec.name());
  DescribeLine(line, entry);
  RequirePoints(spec.Text("reach"));
  entry.run(spec);
  spec.CheckAllRead();
}

}  // namespace poolproof::models
