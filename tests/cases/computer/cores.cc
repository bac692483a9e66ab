// expect: data-race in three_share_a_slot
// expect: verified in each_has_a_slot
// expect: deadlock in one_leaves_no_worker
// expect: verified in at_least_one_worker
// expect: assertion in table_for_eight
// expect: verified in table_is_the_limit
// says: on 3 cores
// says: on 1 core)
// says: core counts exhausted: 1, 2, 3
// A program that counts cores must be right for any count.

#include <unistd.h>

#include <algorithm>
#include <cassert>
#include <semaphore>
#include <string_view>
#include <thread>
#include <vector>

void CountInSlots(unsigned slots) {
  std::vector<int> done(slots);
  std::vector<std::jthread> workers;
  for (unsigned i = 0; i < std::thread::hardware_concurrency(); ++i) {
    workers.emplace_back([&, i] { ++done[i % slots]; });
  }
}

void AwaitAnyWorker(long count) {
  std::counting_semaphore<> done(0);
  std::vector<std::jthread> workers;
  for (long i = 0; i < count; ++i) workers.emplace_back([&] { done.release(); });
  done.acquire();
}

void FillTable(unsigned workers) { assert(workers <= 8); }

int main(int, char** argv) {
  const std::string_view scenario = argv[1];
  const long spare_cores = sysconf(_SC_NPROCESSORS_ONLN) - 1;
  const unsigned cores = std::thread::hardware_concurrency();
  if (scenario == "three_share_a_slot") CountInSlots(2);
  if (scenario == "each_has_a_slot") CountInSlots(cores);
  if (scenario == "one_leaves_no_worker") AwaitAnyWorker(spare_cores);
  if (scenario == "at_least_one_worker") AwaitAnyWorker(std::max(spare_cores, 1L));
  if (scenario == "table_for_eight") FillTable(cores);
  if (scenario == "table_is_the_limit") FillTable(std::min(cores, 8U));
}
