// Each oracle fails, with its property's name, on a pool that breaks that property in every
// schedule.

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <chrono>
#include <functional>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "models/oracles/pool_oracles.h"
#include "models/oracles/queue_oracles.h"
#include "models/oracles/reference_adapters.h"
#include "tests/support/process.h"

namespace poolproof::oracles {
namespace {

using Catch::Matchers::ContainsSubstring;
using Job = std::function<void()>;

void ExpectFailure(Result (*oracle)(const Scenario&), const Scenario& scenario, const char* why) {
  CHECK_THAT(testing::FailureOf([&] { oracle(scenario); }), ContainsSubstring(why));
}

void Sleep() { std::this_thread::sleep_for(std::chrono::hours(1)); }

// A sound pool, built otherwise than the scenario says.
template <auto kChange, typename Base = EagerAdapter>
struct Misbuilt : Base {
  explicit Misbuilt(Scenario scenario) : Base((kChange(scenario), scenario)) {}
};

// The least an adapter can be. `kExecute` is the whole pool.
template <auto kExecute>
struct Bare {
  explicit Bare(const Scenario&) {}
  bool Execute(const Job& task) { return kExecute(task); }
};

bool Drop(const Job&) { return true; }
bool Refuse(const Job&) { return false; }

template <int kRuns, bool kAccepted>
bool RunHere(const Job& task) {
  for (int run = 0; run < kRuns; ++run) task();
  return kAccepted;
}

TEST_CASE("no-lost-task") {
  struct RunsOnlyAtTheEnd {
    explicit RunsOnlyAtTheEnd(const Scenario&) {}
    ~RunsOnlyAtTheEnd() { kept(); }
    bool Execute(Job task) { return static_cast<bool>(kept = std::move(task)); }
    Job kept;
  };
  ExpectFailure(NoLostTask<RunsOnlyAtTheEnd>, {}, "no-lost-task: every thread is blocked");
  ExpectFailure(NoLostTask<Bare<RunHere<2, true>>>, {}, "no-lost-task: a task ran twice");
  ExpectFailure(CleanShutdown<Bare<RunHere<1, false>>>, {.stop = Stop::kDestroy},
                "no-lost-task: a refused task ran");
  ExpectFailure(WithinBounds<Bare<Drop>>, {}, "no-lost-task: an accepted task never ran");
}

TEST_CASE("survives-faults") {
  struct DiesWithItsTask : EagerAdapter {
    using EagerAdapter::EagerAdapter;
    bool Execute(Job task) {
      return EagerAdapter::Execute([task = std::move(task)] {
        try {
          task();
        } catch (...) {
          Sleep();
        }
      });
    }
  };
  CHECK(NoLostTask<DiesWithItsTask>({.tasks_each = 2}) == Result::kHeld);
  ExpectFailure(NoLostTask<DiesWithItsTask>, {.tasks_each = 2, .tasks_throw = true},
                "no-lost-task");
}

TEST_CASE("no-spurious-rejection") {
  using Small = Misbuilt<[](Scenario& s) { --s.capacity; }>;
  ExpectFailure(NoSpuriousRejection<Small>, {.tasks_each = 2}, "no-spurious-rejection");
  ExpectFailure(HeldTasks<Small>, {.tasks_each = 2}, "no-spurious-rejection");
  ExpectFailure(NoLostTask<Bare<Refuse>>, {}, "no-spurious-rejection");
}

TEST_CASE("eager-growth") {
  using Lazy = Misbuilt<[](Scenario& s) { s.max = s.core; }>;
  ExpectFailure(EagerGrowth<Lazy>, {.max = 2, .tasks_each = 2}, "eager-growth");
  ExpectFailure(HeldTasks<Lazy>, {.max = 2, .tasks_each = 2}, "eager-growth");
}

TEST_CASE("no-needless-growth") {
  using Greedy = Misbuilt<[](Scenario& s) { s.core = s.max; }>;
  ExpectFailure(NoNeedlessGrowth<Greedy>, {.max = 2, .tasks_each = 2}, "no-needless-growth");
}

TEST_CASE("within-bounds") {
  using Wide = Misbuilt<[](Scenario& s) { ++s.max; }>;
  using Deep = Misbuilt<[](Scenario& s) { ++s.capacity; }>;
  using Shrinking = Misbuilt<[](Scenario& s) { s.core_timeout = true; }>;
  using Stunted = Misbuilt<[](Scenario& s) { --s.max; }, GrowableAdapter>;
  ExpectFailure(HeldTasks<Wide>, {.tasks_each = 2}, "within-bounds: there are more than max");
  ExpectFailure(WithinBounds<Deep>, {.tasks_each = 3}, "within-bounds: more than capacity");
  ExpectFailure(WithinBounds<Shrinking>, {.keep_alive = std::chrono::microseconds(0)},
                "within-bounds: expiry");
  ExpectFailure(WithinBounds<Stunted>, {.max = 2, .growers = 1}, "within-bounds: add_workers");
}

struct NeverWakes : Misbuilt<[](Scenario& s) { s.policy = Policy::kDiscard; }> {
  using Misbuilt::Misbuilt;
  bool Execute(Task task) {
    if (!EagerAdapter::Execute(std::move(task))) Sleep();
    return true;
  }
};

TEST_CASE("no-lost-wakeup") {
  ExpectFailure(NoLostWakeup<NeverWakes>, {.tasks_each = 3}, "no-lost-wakeup");
}

TEST_CASE("clean-shutdown") {
  struct StaysOpen : Bare<RunHere<1, true>> {
    using Bare::Bare;
    void Shutdown() {}
  };
  struct KeepsWorkers : GrowableAdapter {
    using GrowableAdapter::GrowableAdapter;
    void Shutdown() {}
    void AwaitTermination() {}
  };
  struct GrowsAfterwards : GrowableAdapter {
    using GrowableAdapter::GrowableAdapter;
    int AddWorkers(int count) { return count; }
  };
  struct Detaches : Bare<RunHere<1, true>> {
    explicit Detaches(const Scenario& s) : Bare(s) { s.start_thread(Sleep).detach(); }
  };
  const Scenario destroy = {.stop = Stop::kDestroy};
  ExpectFailure(CleanShutdown<StaysOpen>, {}, "clean-shutdown: a task was accepted after");
  ExpectFailure(CleanShutdown<KeepsWorkers>, {}, "clean-shutdown: a terminated pool has a worker");
  ExpectFailure(CleanShutdown<GrowsAfterwards>, {}, "clean-shutdown: a worker was added");
  ExpectFailure(CleanShutdown<Bare<Drop>>, destroy, "clean-shutdown: a task was accepted, but");
  ExpectFailure(CleanShutdown<Detaches>, destroy, "clean-shutdown: a thread outlived");
  ExpectFailure(ShutdownWakesSubmitters<NeverWakes>, {.tasks_each = 3}, "clean-shutdown: a subm");
}

TEST_CASE("an oracle skips a pool that lacks what it needs") {
  using Least = Bare<RunHere<1, true>>;
  CHECK(NoLostTask<Least>({}) == Result::kHeld);
  for (const auto oracle : {EagerGrowth<Least>, NoNeedlessGrowth<Least>, NoLostWakeup<Least>,
                            ShutdownWakesSubmitters<Least>, CleanShutdown<Least>}) {
    CHECK(oracle({}) == Result::kSkipped);
  }
}

template <typename Q>
std::string QueueFailure(int capacity, const Scripts& scripts) {
  return testing::FailureOf([&] { Linearizable<Q>(capacity, scripts); });
}

TEST_CASE("fifo") {
  using enum QueueOp;
  struct TakesNewest : QueueAdapter {
    using QueueAdapter::QueueAdapter;
    Reply Apply(QueueOp op, int value) {
      if (op == kTake) queue.put(queue.take().item.value_or(-1));
      return QueueAdapter::Apply(op, value);
    }
  };
  struct Overfull : QueueAdapter {
    explicit Overfull(int capacity) : QueueAdapter(capacity + 1) {}
  };
  struct Oversleeps : QueueAdapter {
    using QueueAdapter::QueueAdapter;
    Reply Apply(QueueOp op, int value) {
      if (op == kPut || op == kTake) Sleep();
      return QueueAdapter::Apply(op, value);
    }
  };
  CHECK(QueueFailure<QueueAdapter>(2, {{kPut, kPut, kTake}}) == "passed");
  CHECK_THAT(QueueFailure<TakesNewest>(2, {{kPut, kPut, kTake}}), ContainsSubstring("fifo"));
  CHECK_THAT(QueueFailure<Overfull>(1, {{kTryPut}, {kTryPut}}), ContainsSubstring("fifo"));
  CHECK_THAT(QueueFailure<Oversleeps>(1, {{kPut}}), ContainsSubstring("no-lost-wakeup: a put"));
  CHECK_THAT(QueueFailure<Oversleeps>(1, {{kTryPut}, {kTake}}),
             ContainsSubstring("no-lost-wakeup: a take"));
}

}  // namespace
}  // namespace poolproof::oracles
