#include "checker/machine/atomics.h"

#include <algorithm>

#include "checker/machine/causes.h"
#include "checker/machine/sequential_order.h"

namespace poolproof {
namespace {

// What strongly happens before a release does so only for what comes after the acquire.
constexpr Views kAcquiredFirst = kPassedViews & ~Only(kSequenced);

}  // namespace

void Atomics::StartThread(Slot child, Slot parent) {
  Flow(ThreadAgent(child), ThreadAgent(parent));
  for (size_t index = 0; index < histories.size(); ++index) {
    const auto guess = histories[index].guesses.find(parent);
    if (guess == histories[index].guesses.end()) continue;
    const Lesson lesson = guess->second;
    histories.Edit(index).guesses[child] = lesson;
  }
}

void Atomics::ForgetThread(Slot slot) {
  if (threads_[slot].detached) guesses_.Note(Feature::kDetachedThreads);
  Forget(ThreadAgent(slot));
  histories.ForgetAuthor(slot);
  if (!guesses_.Uses(Feature::kFences)) return;
  Forget(ReleaseFenceAgent(slot));
  Forget(AcquireFenceAgent(slot));
}

AtomicValue Atomics::Load(Atomic atomic, MemoryOrder order) {
  guesses_.NoteUse(atomic.address, order, Use::kLoad);
  const Reading reading = ChooseFrom(Candidates(atomic, order, Use::kLoad));
  Read(atomic, reading, order);
  Finish(atomic, reading.age, order, Use::kLoad);
  last_load_was_stale_ = reading.age > 0;
  return reading.value;
}

void Atomics::Store(Atomic atomic, AtomicValue value, MemoryOrder order) {
  guesses_.NoteUse(atomic.address, order, Use::kStore);
  const uint32_t age = ChooseFrom(Candidates(atomic, order, Use::kStore)).age;
  Insert(atomic, age, value, order, /*is_update=*/false);
  Finish(atomic, age, order, Use::kStore);
  Show(atomic, Use::kStore, {value, age});
}

Atomics::Reading Atomics::ReadForUpdate(Atomic atomic, MemoryOrder order, bool only_counts) {
  // With fences, it may synchronise with the update before it.
  only_counts = only_counts && !guesses_.Uses(Feature::kFences);
  guesses_.NoteUse(atomic.address, order, only_counts ? Use::kCount : Use::kUpdate);
  Reading reading = ChooseFrom(Candidates(atomic, order, Use::kUpdate));
  reading.only_counts = only_counts;
  Read(atomic, reading, order);
  return reading;
}

void Atomics::Update(Atomic atomic, Reading reading, AtomicValue value, MemoryOrder order) {
  // No load can tell such a store from the one before it. A spin lock would make them without end.
  if (value == reading.value && !Releases(order) && !threads_.current().has_fenced) {
    step_.effects.Add(Effect::kAtomicWrite, atomic.address, atomic.size);
    Finish(atomic, reading.age, order, Use::kLoad);
    return;
  }
  Insert(atomic, reading.age, value, order, /*is_update=*/true);
  Finish(atomic, reading.age, order, reading.only_counts ? Use::kCount : Use::kUpdate);
  Show(atomic, Use::kUpdate, {value, reading.age});
}

bool Atomics::CompareExchange(Atomic atomic, AtomicValue& expected, AtomicValue desired,
                              MemoryOrder success, MemoryOrder failure, bool weak) {
  guesses_.NoteUse(atomic.address, success, Use::kUpdate);
  guesses_.NoteUse(atomic.address, failure, Use::kLoad);
  struct Outcome {
    Reading reading;
    bool stores;
  };
  boost::container::small_vector<Outcome, 16> outcomes;
  for (const Reading& reading : Candidates(atomic, success, Use::kUpdate)) {
    if (reading.value == expected) outcomes.push_back({reading, true});
  }
  for (const Reading& reading : Candidates(atomic, failure, Use::kLoad)) {
    if (reading.value != expected || weak) outcomes.push_back({reading, false});
  }
  // Leaving out old stores must not change the numbers of the others.
  if (!is_format_one()) {
    std::ranges::sort(outcomes, {}, [](const Outcome& each) {
      return std::pair(each.reading.age, !each.stores);
    });
  }
  const auto [reading, stores] = outcomes[Choose(outcomes.size())];
  Read(atomic, reading, stores ? success : failure);
  if (stores) {
    Update(atomic, reading, desired, success);
  } else {
    Finish(atomic, reading.age, failure, Use::kLoad);
  }
  if (!stores && reading.value == expected) {
    step_.spurious = true;
    step_.Show({Event::Kind::kOperation, Operation::kFailSpuriously, atomic.address});
  }
  expected = reading.value;
  return stores;
}

void Atomics::Fence(MemoryOrder order) {
  guesses_.NoteFence(order);
  const Agent relaxed_reads = AcquireFenceAgent(threads_.self());
  if (Acquires(order)) Flow(self(), relaxed_reads, kAcquiredFirst);
  Placement placement(histories, self());
  if (order == MemoryOrder::kSequential && is_format_one()) {
    histories.Flow(self(), kSequentialAgent);
    histories.Flow(kSequentialAgent, self());
  } else if (order == MemoryOrder::kSequential && constrains_order()) {
    placement.PlaceFence();
  }
  if (Acquires(order)) histories.Flow(self(), relaxed_reads, Only(kSequenced));
  if (Releases(order)) {
    threads_.current().has_fenced = true;
    Flow(ReleaseFenceAgent(threads_.self()), self(), kPassedViews & ~Only(kCauses));
  }
  placement.Finish();
}

void Atomics::Read(Atomic atomic, Reading reading, MemoryOrder order) {
  const Agent store = ObjectAgent(atomic.address, reading.age);
  if (Acquires(order)) {
    Flow(self(), store, kAcquiredFirst);
  } else if (guesses_.Uses(Feature::kFences)) {
    Flow(AcquireFenceAgent(threads_.self()), store);
  }
  step_.effects.Add(Effect::kAtomicRead, atomic.address, atomic.size);
  Show(atomic, Use::kLoad, reading);
}

// The new store follows the one that is `age` old, and takes over that age.
void Atomics::Insert(Atomic atomic, uint32_t age, AtomicValue value, MemoryOrder order,
                     bool is_update) {
  if (guesses_.KeepsHistory(atomic.address) &&
      !(is_update && ReplaceInHistory(atomic, age, value, order))) {
    AddToHistory(atomic, age, value, order, is_update);
  }
  if (age == 0) {
    memory_.Write(atomic.address, atomic.size, kKeepAlive);
    PutValue(atomic.address, atomic.size, value);
  }
  // An update continues the release sequence of the store that it read.
  const Agent store = ObjectAgent(atomic.address, age);
  if (!is_update) Forget(store, kPassedViews);
  if (constrains_order()) histories.Flow(store, Only(kUpToStore), store, kUpToReads);
}

void Atomics::Finish(Atomic atomic, uint32_t age, MemoryOrder order, Use use) {
  const bool is_sequential = order == MemoryOrder::kSequential;
  const bool writes = use != Use::kLoad;
  const Agent store = ObjectAgent(atomic.address, age);
  if (const size_t index = histories.Find(atomic.address); index < histories.size()) {
    const Views seen = Only(kSeen, histories[index].newest() - age);
    histories.Raise(index, self(), seen);
    if (age > 0 && !guesses_.IsUsedStale(atomic.address)) {
      histories.Raise(index, LocationAgent(atomic.address),
                      Only(kCauses, histories[index].newest()));
    }
    // The store may not really be there, so using it is no way out of a livelock.
    step_.spurious |= histories[index].stores[seen[kSeen]].is_folded;
    if (writes && is_sequential && is_format_one()) histories.Raise(index, kSequentialAgent, seen);
  }
  PassCauses(histories, guesses_, self(), atomic.address, use);

  Placement placement(histories, self());
  if (constrains_order()) {
    placement.PlaceAccess(atomic.address, age, writes, is_sequential);
    if (guesses_.Uses(Feature::kFences)) {
      histories.Flow(self(), Only(kBeforeFence), store, kUpToStore);
    }
    if (use != Use::kStore && Acquires(order)) histories.Flow(self(), store, Only(kSequenced));
  }
  if (writes) {
    step_.effects.Add(Effect::kAtomicWrite, atomic.address, atomic.size);
    if (Releases(order)) {
      Flow(store, self(), kPassedViews & ~Only(kCauses));
    } else if (guesses_.Uses(Feature::kFences)) {
      Flow(store, ReleaseFenceAgent(threads_.self()));
    }
  }
  placement.Finish();
}

void Atomics::Show(Atomic atomic, Use use, Reading reading, bool is_early) const {
  if (step_.observer == nullptr) return;
  Event event = {Event::Kind::kAtomicRead, Operation::kLoad, atomic.address, atomic.size};
  if (use != Use::kLoad) {
    event.kind = Event::Kind::kAtomicWrite;
    event.operation = use == Use::kUpdate ? Operation::kUpdate : Operation::kStore;
  }
  if (atomic.is_internal) event.operation = Operation::kInternal;
  if (atomic.size <= sizeof reading.value) event.value = static_cast<uint64_t>(reading.value);
  event.age = reading.age;
  event.is_early = is_early;
  step_.Show(event);
}

}  // namespace poolproof
