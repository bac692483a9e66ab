#include <fmt/format.h>

#include <catch2/catch_test_macros.hpp>
#include <memory>
#include <vector>

#include "checker/model.h"
#include "models/oracles/instruments.h"
#include "models/oracles/queue_oracles.h"
#include "models/oracles/reference_adapters.h"
#include "reference/blocking_queue.h"
#include "stress/stress.h"

namespace poolproof::oracles {
namespace {

TEST_CASE("random calls are linearizable, and close ends them all") {
  MustReach("call blocked");
  stress::Repeat(500, [] {
    const int capacity = 1 + Choose(3);
    const int threads = 2 + Choose(3);
    stress::Describe(fmt::format("capacity={} threads={}", capacity, threads));
    Linearizable<QueueAdapter>(capacity, ChooseScripts(threads, 1 + Choose(5)));
  });
}

TEST_CASE("each element arrives once, in its producer's order") {
  stress::Repeat(10, [] {
    constexpr int kEach = 2000;
    const int producers = 1 + Choose(5);
    const int consumers = 1 + Choose(5);
    BlockingQueue<std::unique_ptr<int>> queue(1 + Choose(64));
    stress::Describe(fmt::format("capacity={} producers={} consumers={}", queue.capacity(),
                                 producers, consumers));
    std::vector<int> arrivals(static_cast<std::size_t>(producers) * kEach);
    Threads putters;
    Threads takers;
    putters.Spawn(producers, [&](int producer) {
      for (int i = 0; i < kEach; ++i) queue.put(std::make_unique<int>(producer * kEach + i));
    });
    takers.Spawn(consumers, [&](int) {
      std::vector<int> latest(producers, -1);
      while (const auto item = queue.take().item) {
        const int value = **item;
        Check(std::exchange(latest[value / kEach], value) < value, "fifo: an element overtook");
        ++arrivals[value];
      }
    });
    putters.Join();
    queue.close();
    takers.Join();
    for (const int count : arrivals) Check(count == 1, "fifo: an element was lost or repeated");
  });
}

}  // namespace
}  // namespace poolproof::oracles
