// expect: verified in spin_lock
// expect: assertion in read_count
// expect: assertion in counted_store
// Relaxed counts tell no thread anything, until something else uses their atomic.

#include <atomic>
#include <cassert>
#include <string_view>
#include <thread>

constexpr auto kRelaxed = std::memory_order_relaxed;

std::atomic<int> count{0};
std::atomic<int> value{0};
std::atomic<bool> locked{false};
int jobs = 0;

bool TakeJob() {
  while (locked.exchange(true)) std::this_thread::yield();
  const bool taken = jobs > 0;
  if (taken) --jobs;
  locked = false;
  return taken;
}

void SpinLock() {
  const auto work = [] {
    while (value == 0) {
      if (TakeJob()) count.fetch_add(1, kRelaxed);
    }
  };
  jobs = 3;
  const std::jthread first(work);
  const std::jthread second(work);
  while (count.load(kRelaxed) < 3) std::this_thread::yield();
  value = 1;
}

void ReadCount() {
  std::thread worker([] {
    value = 1;
    count.fetch_add(1, kRelaxed);
  });
  if (count == 1) assert(value == 1);
  worker.join();
}

void CountedStore() {
  std::thread worker([] {
    count.fetch_add(1, kRelaxed);
    value.store(1, std::memory_order_release);
  });
  const int seen = value.load(kRelaxed);
  count.store(5, kRelaxed);
  worker.join();
  assert(seen == 0 || count == 5);
}

int main(int, char** argv) {
  const std::string_view scenario = argv[1];
  if (scenario == "spin_lock") SpinLock();
  if (scenario == "read_count") ReadCount();
  if (scenario == "counted_store") CountedStore();
}
