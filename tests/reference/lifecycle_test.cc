#include <catch2/catch_template_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <chrono>
#include <future>
#include <latch>
#include <memory>
#include <stdexcept>
#include <stop_token>
#include <vector>

#include "checker/model.h"
#include "tests/reference/fixtures.h"
#include "tests/support/process.h"

namespace poolproof {
namespace {

using namespace std::chrono_literals;
using Catch::Matchers::ContainsSubstring;

#define POOL_TEST(name) TEMPLATE_TEST_CASE(name, "", EagerExecutor, GrowablePool)

POOL_TEST("submit gives the result or the exception") {
  TestType pool;
  CHECK(*pool.submit([owned = std::make_unique<int>(7)]() mutable { return std::move(owned); })
             .get() == 7);
  CHECK_THROWS_WITH(pool.submit([] { throw std::runtime_error("oops"); }).get(), "oops");
}

POOL_TEST("the destructor drains, in order") {
  std::vector<int> order;
  {
    auto pool = OneWorker<TestType>(kUnbounded);
    const Hold hold;
    pool.execute(hold.task());
    for (int id = 0; id < 3; ++id) pool.execute([&order, id] { order.push_back(id); });
  }
  CHECK(order == std::vector{0, 1, 2});
}

POOL_TEST("shutdown refuses new tasks and terminates after the old ones") {
  auto pool = OneWorker<TestType>(1, Discard());
  Hold hold;
  pool.execute(hold.task());
  pool.execute([] {});
  CHECK_FALSE(pool.is_shutdown());
  pool.shutdown();
  CHECK(pool.is_shutdown());
  CHECK(pool.execute([] {}) == Outcome::kShutDown);
  CHECK_FALSE(pool.await_termination(1ms));
  CHECK_FALSE(pool.is_terminated());
  CHECK_FALSE(pool.stop_token().stop_requested());
  hold.Release();
  CHECK(pool.await_termination(std::chrono::hours::max()));
  CHECK(pool.is_terminated());
  CHECK(pool.counters().completed == 2);
}

POOL_TEST("shutdown_now stops the running task and returns the others") {
  auto pool = OneWorker<TestType>(2);
  pool.execute([&] {
    std::latch stopped(1);
    const std::stop_callback on_stop(pool.stop_token(), [&] {
      if (pool.is_shutdown()) stopped.count_down();
    });
    stopped.wait();
  });
  AwaitOthersBlocked();
  std::vector<int> order;
  for (int id = 0; id < 2; ++id) pool.execute([&order, id] { order.push_back(id); });
  std::vector<Task> not_started = pool.shutdown_now();
  pool.await_termination();
  CHECK(order.empty());
  for (Task& task : not_started) task();
  CHECK(order == std::vector{0, 1});
  CHECK(pool.shutdown_now().empty());
}

POOL_TEST("counters describe the pool") {
  auto pool = OneWorker<TestType>(2, Discard());
  const Hold hold;
  for (int task = 0; task < 7; ++task) pool.execute(hold.task());
  const Counters counters = pool.counters();
  CHECK(counters.workers == 1);
  CHECK(counters.peak_workers == 1);
  CHECK(counters.active == 1);
  CHECK(counters.waiting == 2);
  CHECK(counters.completed == 0);
  CHECK(counters.rejected == 4);
}

POOL_TEST("a task's exception goes to the hook, and its worker carries on") {
  std::exception_ptr seen;
  auto pool =
      OneWorker<TestType>(1, Throw(), {.on_task_error = [&](const auto& error) { seen = error; }});
  pool.execute([] { throw std::runtime_error("oops"); });
  pool.submit([] {}).get();
  CHECK_THROWS_WITH(std::rethrow_exception(seen), "oops");
}

POOL_TEST("by default a task's exception is printed") {
  const std::string printed = testing::FailureOf([] {
    TestType().execute([] { throw std::runtime_error("oops"); });
    std::_Exit(1);
  });
  CHECK(printed == "poolproof: a task threw: oops\n");
}

POOL_TEST("a task may submit to and shut down its own pool, even from its captures' destructor") {
  auto pool = OneWorker<TestType>(1);
  bool ran = false;
  std::shared_ptr<void> on_destruction(nullptr, [&](void*) { pool.shutdown(); });
  pool.execute([&, guard = std::move(on_destruction)] { pool.execute([&] { ran = true; }); });
  pool.await_termination();
  CHECK(ran);
}

POOL_TEST("a worker that awaits its own pool is told so") {
  TestType pool;
  CHECK_THROWS_AS(pool.submit([&] { pool.await_termination(); }).get(), SelfDeadlockError);
  CHECK_NOTHROW(pool.submit([] { TestType().submit([] {}).get(); }).get());
}

POOL_TEST("a worker that destroys its own pool ends the program by name") {
  const std::string printed = testing::FailureOf([] {
    auto* const pool = new TestType;
    pool->submit([pool] { delete pool; }).wait();
  });
  CHECK_THAT(printed, ContainsSubstring("a worker awaits the termination of its own pool"));
}

POOL_TEST("bad arguments are named") {
  CHECK_THROWS_WITH(TestType({.max = 0}), ContainsSubstring("max must be at least 1, but is 0"));
  CHECK_THROWS_WITH(TestType({.capacity = -1}), ContainsSubstring("capacity must be at least 0"));
  CHECK_THROWS_WITH(TestType({.policy = nullptr}), ContainsSubstring("policy is empty"));
  CHECK_THROWS_WITH(TestType({.hooks = {.start_thread = nullptr}}), ContainsSubstring("hook"));
  CHECK_THROWS_WITH(TestType({.hooks = {.on_task_error = nullptr}}), ContainsSubstring("hook"));
  TestType pool;
  CHECK_THROWS_WITH(pool.execute({}), ContainsSubstring("task is empty"));
  CHECK_THROWS_WITH(pool.submit(std::function<int()>()), ContainsSubstring("task is empty"));
}

}  // namespace
}  // namespace poolproof
