#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <chrono>
#include <future>
#include <latch>
#include <thread>
#include <utility>

#include "checker/model.h"
#include "tests/reference/fixtures.h"

namespace poolproof {
namespace {

using namespace std::chrono_literals;
using enum Outcome;

template <typename P>
struct Full {
  explicit Full(const RejectionPolicy& policy, Count capacity = 0)
      : pool(OneWorker<P>(capacity, policy)) {
    pool.execute(hold.task());
    AwaitOthersBlocked();
  }

  std::future<Outcome> ExecuteUntilBlocked() {
    auto outcome = std::async(std::launch::async, [this] { return pool.execute([] {}); });
    AwaitOthersBlocked();
    CHECK(outcome.wait_for(0s) == std::future_status::timeout);
    return outcome;
  }

  P pool;
  Hold hold;
};

#define POOL_TEST(name) TEMPLATE_TEST_CASE(name, "", EagerExecutor, GrowablePool)

// NOLINTBEGIN(bugprone-use-after-move): a refusal does not move.
POOL_TEST("a refusal says why and leaves the task") {
  Task task = [] {};
  CHECK(Full<TestType>(Discard()).pool.execute(std::move(task)) == kFull);
  CHECK(Full<TestType>(BlockFor(1us)).pool.execute(std::move(task)) == kTimedOut);
  CHECK_THROWS_WITH(Full<TestType>(Throw()).pool.execute(std::move(task)),
                    "poolproof: task refused: the pool is full");
  CHECK(task);
}
// NOLINTEND(bugprone-use-after-move)

POOL_TEST("the future of a discarded task says so") {
  CHECK_THROWS_AS(Full<TestType>(Discard()).pool.submit([] {}).get(), std::future_error);
}

POOL_TEST("Block waits for room") {
  Full<TestType> full(Block());
  auto outcome = full.ExecuteUntilBlocked();
  full.hold.Release();
  CHECK(outcome.get() == kAccepted);
}

POOL_TEST("shutdown wakes a blocked submitter") {
  Full<TestType> full(BlockFor(1h));
  auto outcome = full.ExecuteUntilBlocked();
  full.pool.shutdown();
  CHECK(outcome.get() == kShutDown);
}

TEST_CASE("a new worker makes room for a blocked submitter") {
  GrowablePool pool({.workers = 1, .capacity = 0, .policy = Block()});
  const Hold hold;
  pool.execute(hold.task());
  auto outcome = std::async(std::launch::async, [&] { return pool.execute([] {}); });
  AwaitOthersBlocked();
  pool.add_workers(1);
  CHECK(outcome.get() == kAccepted);
}

POOL_TEST("the last worker to block on its own full pool is told so") {
  TestType pool({.max = 2, .capacity = 0, .policy = Block()});
  std::latch both_running(2);
  const auto submit_to_self = [&] {
    both_running.arrive_and_wait();
    try {
      pool.execute([] {});
      return 0;
    } catch (const SelfDeadlockError&) {
      return 1;
    }
  };
  auto first = pool.submit(submit_to_self);
  auto second = pool.submit(submit_to_self);
  CHECK(first.get() + second.get() == 1);
}

POOL_TEST("CallerRuns runs the task here with no lock held, but not after shutdown") {
  Full<TestType> full(CallerRuns());
  std::thread::id runner;
  CHECK(full.pool.execute([&] {
    runner = std::this_thread::get_id();
    full.pool.shutdown();
  }) == kRanInCaller);
  CHECK(runner == std::this_thread::get_id());
  CHECK(full.pool.execute([] { FAIL("ran after shutdown"); }) == kShutDown);
}

POOL_TEST("DiscardOldest hands back the oldest waiting task") {
  int handed_back = 0;
  Full<TestType> full(DiscardOldest([](Task oldest) { oldest(); }), 2);
  for (int id = 1; id <= 3; ++id)
    CHECK(full.pool.execute([&, id] { handed_back = id; }) == kAccepted);
  CHECK(handed_back == 1);
  CHECK(full.pool.shutdown_now().size() == 2);
}

POOL_TEST("DiscardOldest refuses the new task when none can wait") {
  Full<TestType> full(DiscardOldest([](Task) { FAIL("nothing was waiting"); }));
  CHECK(full.pool.execute([] {}) == kFull);
  CHECK_THROWS_AS(DiscardOldest(nullptr), std::invalid_argument);
}

POOL_TEST("a policy of the user's own gets the task and the reason") {
  EagerExecutor spare;
  Full<TestType> full([&](const Rejection& rejection) {
    CHECK(rejection.why == kFull);
    return spare.execute(std::move(rejection.task));
  });
  CHECK(full.pool.submit([] { return 7; }).get() == 7);
}

}  // namespace
}  // namespace poolproof
