// expect: assertion in StaleCount
// expect: assertion in StaleUnique
// expect: verified in OrderedCount
// expect: data-race in CountOrdersNothing
// expect: verified in CountAndFenceOrder
// expect: data-race in WeakReleaseOrdersNoOwner
// expect: verified in LockKeepsAlive
// A shared_ptr's count is read by a relaxed load: it may be stale, and it orders nothing.

#include <atomic>
#include <cassert>
#include <memory>
#include <thread>

#include "parts/scenarios.h"

template <std::memory_order kOrder>
void AfterAFlag(bool (*is_last)(const std::shared_ptr<int>&)) {
  const auto mine = std::make_shared<int>();
  std::atomic<bool> dropped = false;
  const std::jthread other([&, theirs = mine]() mutable {
    theirs.reset();
    dropped.store(true, kOrder);
  });
  if (dropped.load(kOrder)) assert(is_last(mine));
}

bool CountIsOne(const std::shared_ptr<int>& pointer) { return pointer.use_count() == 1; }
bool IsUnique(const std::shared_ptr<int>& pointer) { return pointer.unique(); }

void StaleCount() { AfterAFlag<std::memory_order_relaxed>(CountIsOne); }
void StaleUnique() { AfterAFlag<std::memory_order_relaxed>(IsUnique); }
void OrderedCount() { AfterAFlag<std::memory_order_seq_cst>(CountIsOne); }

template <bool kFences>
void WriteWhenLast() {
  const auto mine = std::make_shared<int>();
  const std::jthread other([theirs = mine] { assert(*theirs == 0); });
  if (mine.use_count() != 1) return;
  if (kFences) std::atomic_thread_fence(std::memory_order_acquire);
  *mine = 1;
}

void CountOrdersNothing() { WriteWhenLast<false>(); }
void CountAndFenceOrder() { WriteWhenLast<true>(); }

// The owners and the weak pointers are counted apart, so one count orders nothing for the other.
void WeakReleaseOrdersNoOwner() {
  int data = 0;
  const auto kept = std::make_shared<int>();
  auto copy = kept;
  std::atomic<bool> dropped = false;
  const std::jthread other([&, weak = std::weak_ptr(kept)]() mutable {
    data = 1;
    weak.reset();
    dropped.store(true, std::memory_order_relaxed);
  });
  if (!dropped.load(std::memory_order_relaxed)) return;
  copy.reset();
  assert(data == 1);
}

void LockKeepsAlive() {
  auto owner = std::make_shared<int>(1);
  const std::jthread other([weak = std::weak_ptr(owner)] {
    if (const auto locked = weak.lock()) assert(*locked == 1);
  });
  owner.reset();
}

int main(int, char** argv) {
  SCENARIO(StaleCount)
  SCENARIO(StaleUnique)
  SCENARIO(OrderedCount)
  SCENARIO(CountOrdersNothing)
  SCENARIO(CountAndFenceOrder)
  SCENARIO(WeakReleaseOrdersNoOwner)
  SCENARIO(LockKeepsAlive)
  return 1;
}
