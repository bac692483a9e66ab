// expect: data-race with -DUPDATE=relaxed
// expect: data-race with -DUPDATE=release
// expect: data-race with -DUPDATE=acquire
// expect: verified with -DUPDATE=acq_rel
// expect: verified with -DUPDATE=seq_cst
// The last of two owners reads what both wrote, which needs both release and acquire.

#include <atomic>
#include <cassert>
#include <thread>

#ifndef UPDATE
#define UPDATE acq_rel
#endif

constexpr auto kUpdate = std::memory_order::UPDATE;

std::atomic<int> owners{2};
int slots[2];

void Drop(int id) {
  slots[id] = 1;
  if (owners.fetch_sub(1, kUpdate) == 1) assert(slots[1 - id] == 1);
}

int main() {
  std::thread first([] { Drop(0); });
  Drop(1);
  first.join();
}
