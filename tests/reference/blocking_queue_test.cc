#include "reference/blocking_queue.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <chrono>
#include <future>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include "checker/model.h"

namespace poolproof {
namespace {

using namespace std::chrono_literals;
using enum QueueStatus;

TEST_CASE("elements leave in order while the storage wraps and grows") {
  BlockingQueue<int> queue(kUnbounded);
  std::vector<int> taken;
  for (int value = 0; value < 100; ++value) {
    REQUIRE(queue.put(int{value}) == kOk);
    if (value % 3 == 2) taken.push_back(queue.take().item.value_or(-1));
  }
  CHECK(queue.size() == 67);
  for (const int value : queue.drain()) taken.push_back(value);
  std::vector<int> expected(100);
  std::iota(expected.begin(), expected.end(), 0);
  CHECK(taken == expected);
}

// NOLINTBEGIN(bugprone-use-after-move): a failed put does not move.
TEST_CASE("a failed put says why and leaves the element") {
  BlockingQueue<std::unique_ptr<int>> queue(1);
  queue.put(nullptr);
  auto item = std::make_unique<int>(1);
  CHECK(queue.try_put(std::move(item)) == kFull);
  CHECK(queue.put_for(std::move(item), 1us) == kTimedOut);
  CHECK(queue.put_for(std::move(item), std::chrono::hours::min()) == kTimedOut);
  queue.close();
  CHECK(queue.put(std::move(item)) == kClosed);
  CHECK(item != nullptr);
}
// NOLINTEND(bugprone-use-after-move)

TEST_CASE("a failed take says why, and a closed queue still gives up its elements") {
  BlockingQueue<int> queue(1);
  CHECK(queue.try_take().status == kEmpty);
  CHECK(queue.take_for(1us).status == kTimedOut);
  queue.put(1);
  queue.close();
  CHECK(queue.take().item == 1);
  CHECK(queue.take().status == kClosed);
}

TEST_CASE("a timeout under a millisecond waits") {
  BlockingQueue<int> queue(1);
  const auto start = std::chrono::steady_clock::now();
  CHECK(queue.take_for(0.9ms).status == kTimedOut);
  CHECK(std::chrono::steady_clock::now() - start >= 900us);
}

TEST_CASE("the longest timeouts wait without limit") {
  for (const Timeout timeout : {Timeout(std::chrono::hours::max()), Timeout(1e300s),
                                Timeout(std::chrono::nanoseconds::max())}) {
    BlockingQueue<int> queue(1);
    auto taken = std::async(std::launch::async, [&] { return queue.take_for(timeout); });
    AwaitOthersBlocked();
    queue.put(7);
    CHECK(taken.get().item == 7);
  }
}

TEST_CASE("drain makes room for every blocked put, and close wakes the rest") {
  BlockingQueue<int> queue(2);
  std::vector<std::future<QueueStatus>> puts(5);
  for (auto& put : puts) put = std::async(std::launch::async, [&] { return queue.put(0); });
  AwaitOthersBlocked();
  CHECK(queue.drain().size() == 2);
  AwaitOthersBlocked();
  CHECK(queue.size() == 2);
  queue.close();
  int closed = 0;
  for (auto& put : puts) closed += put.get() == kClosed ? 1 : 0;
  CHECK(closed == 1);
}

TEST_CASE("the queue destroys what is left in it") {
  const auto item = std::make_shared<int>();
  BlockingQueue<std::shared_ptr<int>>(1).put(std::shared_ptr(item));
  CHECK(item.use_count() == 1);
}

TEST_CASE("a capacity below 1 is named") {
  CHECK_THROWS_WITH(BlockingQueue<int>(0), "poolproof: capacity must be at least 1, but is 0");
}

}  // namespace
}  // namespace poolproof
