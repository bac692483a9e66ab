// expect: assertion in id_left_behind
// expect: assertion in second_id_left_behind
// expect: verified in id_removed
// expect: assertion in victim_out_of_range
// expect: verified in victim_in_range
// expect: data-race in slot_by_hash
// expect: verified in slot_by_hash_locked
// expect: assertion in ids_in_order_of_starting
// says: sets of thread ids and addresses exhausted
// An id may be any number, and may be that of a thread which has gone.

#include <cassert>
#include <mutex>
#include <random>
#include <set>
#include <string_view>
#include <thread>

std::mutex mutex;
std::set<std::thread::id> workers;

void Work(bool removes_id) {
  const std::lock_guard lock(mutex);
  workers.insert(std::this_thread::get_id());
  if (removes_id) workers.erase(std::this_thread::get_id());
}

void AskAfterWorkers(bool first_removes, bool second_removes) {
  {
    const std::jthread first(Work, first_removes);
    const std::jthread second(Work, second_removes);
  }
  std::thread([] { assert(!workers.contains(std::this_thread::get_id())); }).join();
}

size_t HashOfSelf() { return std::hash<std::thread::id>()(std::this_thread::get_id()); }

constexpr int kQueues = 7;

void PickVictim(int last) {
  const std::jthread thief([last] {
    std::mt19937 random(HashOfSelf());
    assert(std::uniform_int_distribution<int>(0, last)(random) < kQueues);
  });
}

void CountInSlots(bool locks) {
  int counts[8] = {};
  const auto count = [&] {
    const auto lock = locks ? std::unique_lock(mutex) : std::unique_lock<std::mutex>();
    ++counts[HashOfSelf() % 8];
  };
  const std::jthread other(count);
  count();
}

int main(int, char** argv) {
  const std::string_view scenario = argv[1];
  if (scenario == "id_left_behind") AskAfterWorkers(false, true);
  if (scenario == "second_id_left_behind") AskAfterWorkers(true, false);
  if (scenario == "id_removed") AskAfterWorkers(true, true);
  if (scenario == "victim_out_of_range") PickVictim(kQueues);
  if (scenario == "victim_in_range") PickVictim(kQueues - 1);
  if (scenario.starts_with("slot_by_hash")) CountInSlots(scenario.ends_with("locked"));
  if (scenario == "ids_in_order_of_starting") {
    const std::jthread other([] {});
    assert(std::this_thread::get_id() < other.get_id());
  }
}
