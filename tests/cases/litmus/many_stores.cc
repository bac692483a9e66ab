// expect: assertion in stale
// expect: verified in published
// expect: incomplete in beyond_limit
// expect: verified in published_beyond_limit
// expect: verified in heartbeat
// expect: verified in polled_lock
// expect: verified in polled_exchange_lock
// expect: verified in few_changes
// expect: assertion in many_changes
// A load may read a store however many follow it. Past the limit, that is never `verified`. But a
// loop that repeats its stores for ever is no obstacle.

#include <atomic>
#include <cassert>
#include <string_view>
#include <thread>

constexpr auto kRelaxed = std::memory_order_relaxed;

std::atomic<int> count{0};
std::atomic<bool> done{false};
std::atomic<bool> locked{false};
int jobs = 0;

void CountTo(int last, std::memory_order order) {
  const std::jthread counter([=] {
    for (int next = 1; next <= last; ++next) count.store(next, kRelaxed);
    done.store(true, order);
  });
  while (!done.load(std::memory_order_acquire)) {
  }
  assert(count.load(kRelaxed) != 0);
}

void Heartbeat() {
  const std::jthread worker([] {
    while (!done.load(kRelaxed)) count.store(1, kRelaxed);
  });
  while (count.load(kRelaxed) == 0) {
  }
  done.store(true, kRelaxed);
  assert(count.load(kRelaxed) == 1);
}

void PollLock(bool tests_first) {
  const auto add = [=](int amount) {
    do {
      while (tests_first && locked.load(kRelaxed)) std::this_thread::yield();
    } while (locked.exchange(true, std::memory_order_acquire));
    const int total = jobs += amount;
    locked.store(false, std::memory_order_release);
    return total;
  };
  const std::jthread worker([=] {
    while (!done.load(std::memory_order_acquire)) add(0);
  });
  add(1);
  done.store(true, std::memory_order_release);
  assert(add(1) == 2);
}

// A trap for `folded-stores`: a reader that lags can see every change, but no more.
void CountChanges(int allowed) {
  constexpr int kChanges = 12;
  const std::jthread writer([] {
    for (int change = 1; change <= kChanges; ++change) count.store(change % 2, kRelaxed);
    done.store(true, kRelaxed);
  });
  while (!done.load(kRelaxed)) {
  }
  int changes = 0;
  for (int look = 0; look < kChanges + 2; ++look) {
    if (count.load(kRelaxed) != changes % 2) ++changes;
  }
  assert(changes <= allowed);
}

int main(int, char** argv) {
  const std::string_view scenario = argv[1];
  if (scenario == "stale") CountTo(40, kRelaxed);
  if (scenario == "published") CountTo(40, std::memory_order_release);
  if (scenario == "beyond_limit") CountTo(260, kRelaxed);
  if (scenario == "published_beyond_limit") CountTo(260, std::memory_order_release);
  if (scenario == "heartbeat") Heartbeat();
  if (scenario == "polled_lock") PollLock(true);
  if (scenario == "polled_exchange_lock") PollLock(false);
  if (scenario == "few_changes") CountChanges(12);
  if (scenario == "many_changes") CountChanges(11);
}
