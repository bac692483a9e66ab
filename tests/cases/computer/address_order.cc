// expect: deadlock in by_address_and_by_index
// expect: verified in both_by_address
// expect: assertion in set_in_order_of_creation
// expect: assertion in one_order_of_four
// expect: verified in set_is_sorted
// expect: assertion in hashed_to_a_shard
// expect: verified in hashed_within_the_shards
// says: at a lower address than
// Blocks may lie in any order, and anywhere.

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <memory>
#include <mutex>
#include <set>
#include <string_view>
#include <thread>
#include <vector>

struct Queue {
  std::mutex mutex;
  int index;
};

void LockBoth(Queue* first, Queue* second) {
  const std::lock_guard outer(first->mutex);
  const std::lock_guard inner(second->mutex);
}

void LockByAddress(Queue* one, Queue* other) {
  std::less<>()(one, other) ? LockBoth(one, other) : LockBoth(other, one);
}

size_t ShardOf(const Queue* queue, size_t shards) {
  return (reinterpret_cast<uintptr_t>(queue) >> 6) % shards;
}

int main(int, char** argv) {
  const std::string_view scenario = argv[1];
  std::vector<std::unique_ptr<Queue>> queues;
  for (int index = 0; index < 4; ++index) queues.emplace_back(new Queue{{}, index});

  if (scenario.find("by_address") != std::string_view::npos) {
    const std::jthread thief(LockByAddress, queues[0].get(), queues[1].get());
    (scenario == "both_by_address" ? LockByAddress : LockBoth)(queues[0].get(), queues[1].get());
    return 0;
  }
  if (scenario.starts_with("hashed")) {
    assert(ShardOf(queues[0].get(), scenario == "hashed_to_a_shard" ? 12 : 11) < 11);
    return 0;
  }
  std::set<Queue*> all;
  for (const auto& queue : queues) all.insert(queue.get());
  int digits = 0;
  for (const Queue* queue : all) digits = 10 * digits + queue->index;
  if (scenario == "set_in_order_of_creation") assert(digits == 123);
  if (scenario == "one_order_of_four") assert(digits != 2031);
  assert(std::is_sorted(all.begin(), all.end(), std::less<>()));
}
