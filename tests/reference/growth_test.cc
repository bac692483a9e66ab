#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <chrono>
#include <thread>
#include <utility>
#include <vector>

#include "checker/model.h"
#include "tests/reference/fixtures.h"

namespace poolproof {
namespace {

using namespace std::chrono_literals;
using Catch::Matchers::ContainsSubstring;
using enum Outcome;

// The number of workers after each held task that the pool accepts.
std::vector<Count> Sizes(EagerOptions options) {
  options.policy = Discard();
  EagerExecutor pool(options);
  const Hold hold;
  std::vector<Count> sizes;
  while (pool.execute(hold.task()) == kAccepted) sizes.push_back(pool.counters().workers);
  return sizes;
}

TEST_CASE("eager order is core, max, queue") {
  CHECK(Sizes({.core = 1, .max = 3, .capacity = 2}) == std::vector<Count>{1, 2, 3, 3, 3});
  CHECK(Sizes({.core = 0, .max = 2, .capacity = 0}) == std::vector<Count>{1, 2});
}

TEST_CASE("the JDK's order is core, queue, max") {
  CHECK(Sizes({.core = 2, .max = 3, .capacity = 2, .order = Order::kJdk}) ==
        std::vector<Count>{1, 2, 2, 2, 3});
  CHECK(Sizes({.core = 0, .max = 2, .capacity = 1, .order = Order::kJdk}) ==
        std::vector<Count>{1, 1, 2});
}

TEST_CASE("an idle worker is reused") {
  EagerExecutor pool({.max = kUnbounded});
  for (int task = 0; task < 3; ++task) {
    pool.execute([] {});
    AwaitOthersBlocked();
  }
  CHECK(pool.counters().peak_workers == 1);
}

TEST_CASE("expiry stops at core, unless core may time out") {
  for (const bool core_timeout : {false, true}) {
    EagerExecutor pool({.core = 2, .max = 4, .keep_alive = 1ms, .core_timeout = core_timeout});
    Hold hold;
    for (int task = 0; task < 4; ++task) pool.execute(hold.task());
    hold.Release();
    const Count expected = core_timeout ? 0 : 2;
    while (pool.counters().workers > expected) std::this_thread::yield();
    AwaitOthersBlocked();
    CHECK(pool.counters().workers == expected);
    CHECK(pool.submit([] { return 7; }).get() == 7);
  }
}

TEST_CASE("prestart starts the missing core workers") {
  EagerExecutor pool({.core = 3});
  pool.execute([] {});
  CHECK(pool.prestart() == 2);
  CHECK(pool.prestart() == 0);
}

TEST_CASE("core must lie between 0 and max") {
  CHECK_THROWS_WITH(EagerExecutor({.core = -1}), ContainsSubstring("core must be at least 0"));
  CHECK_THROWS_WITH(EagerExecutor({.core = 3, .max = 2}), ContainsSubstring("includes core"));
}

// NOLINTBEGIN(bugprone-use-after-move): a refusal does not
// move, and the hook reads `allowed`.
TEST_CASE("after a failed start a task is queued only if a worker will run it") {
  int allowed = 0;
  EagerExecutor pool({.max = 2, .capacity = 1, .policy = Discard(), .hooks = StartOnly(allowed)});
  const Hold hold;
  Task task = hold.task();
  CHECK(pool.execute(std::move(task)) == kNoThread);
  allowed = 1;
  CHECK(pool.execute(std::move(task)) == kAccepted);
  CHECK(pool.execute(hold.task()) == kAccepted);
  CHECK(pool.execute(hold.task()) == kNoThread);
  allowed = 1;
  CHECK(pool.execute(hold.task()) == kAccepted);
  CHECK(pool.execute(hold.task()) == kFull);
}

TEST_CASE("an empty thread is a failed start") {
  EagerExecutor pool(
      {.policy = Block(), .hooks = {.start_thread = [](auto&&) { return std::thread(); }}});
  CHECK(pool.execute([] {}) == kNoThread);
}

TEST_CASE("the starting size is clamped to [1, max]") {
  CHECK(GrowablePool().counters().workers == 5);
  CHECK(GrowablePool({.workers = -3}).counters().workers == 1);
  CHECK(GrowablePool({.workers = kUnbounded}).counters().workers == 10);
}

TEST_CASE("add_workers returns how many it started, whatever it is asked for") {
  GrowablePool pool({.workers = 1, .max = 4});
  CHECK_THROWS_WITH(pool.add_workers(-1), ContainsSubstring("at least 0, but is -1"));
  CHECK(pool.add_workers(0) == 0);
  CHECK(pool.add_workers(1) == 1);
  CHECK(pool.add_workers(kUnbounded) == 2);
  CHECK(pool.add_workers(1) == 0);
}

TEST_CASE("add_workers gives back the slots it could not use, and adds none after shutdown") {
  int allowed = 0;
  CHECK_THROWS_WITH(GrowablePool({.hooks = StartOnly(allowed)}), ContainsSubstring("first thread"));
  allowed = 2;
  GrowablePool pool({.workers = 1, .max = kUnbounded, .hooks = StartOnly(allowed)});
  CHECK(pool.add_workers(kUnbounded) == 1);
  allowed = 9;
  CHECK(pool.add_workers(3) == 3);
  pool.shutdown();
  CHECK(pool.add_workers(1) == 0);
}
// NOLINTEND(bugprone-use-after-move)

}  // namespace
}  // namespace poolproof
