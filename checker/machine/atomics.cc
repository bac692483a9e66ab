#include "checker/machine/atomics.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace poolproof {
namespace {

constexpr Lesson kHasFences = LessonOn(Topic::kProgramHasFences);

constexpr bool Acquires(MemoryOrder order) {
  return order != MemoryOrder::kRelaxed && order != MemoryOrder::kRelease;
}
constexpr bool Releases(MemoryOrder order) { return order >= MemoryOrder::kRelease; }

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
  Forget(ThreadAgent(slot));
  if (!lessons_.Knows(kHasFences)) return;
  Forget(ReleaseFenceAgent(slot));
  Forget(AcquireFenceAgent(slot));
}

AtomicValue Atomics::InMemory(Atomic atomic) {
  AtomicValue value = 0;
  std::memcpy(&value, reinterpret_cast<const void*>(atomic.address), atomic.size);
  return value;
}

bool Atomics::KeepsHistory(const Lessons& lessons, Atomic atomic) {
  const uint64_t field = Heap::FieldOf(atomic.address);
  return lessons.Knows(LessonOn(Topic::kAtomicHasWeakOrder, field)) &&
         lessons.Knows(LessonOn(Topic::kAtomicIsLoadedOrStored, field));
}

void Atomics::NoteUse(Atomic atomic, MemoryOrder order, bool is_update) {
  const uint64_t field = Heap::FieldOf(atomic.address);
  if (order != MemoryOrder::kSequential) {
    lessons_.Learn(LessonOn(Topic::kAtomicHasWeakOrder, field));
  }
  if (!is_update) lessons_.Learn(LessonOn(Topic::kAtomicIsLoadedOrStored, field));
}

Atomics::Readings Atomics::Candidates(Atomic atomic, MemoryOrder order, Use use) {
  Readings readings = {{InMemory(atomic), 0}};
  for (size_t index = 0; index < histories.size(); ++index) {
    const StoreHistory& history = histories[index];
    if (history.address >= atomic.address + atomic.size) break;
    if (history.address + history.size <= atomic.address) continue;

    uint32_t oldest = history.SeenBy(self());
    if (order == MemoryOrder::kSequential) {
      oldest = std::max(oldest, history.SeenBy(kSequentialAgent));
    }
    if (history.address != atomic.address || history.size != atomic.size) {
      if (oldest == history.newest()) continue;
      threads_.Fail(
          {Verdict::kUnsupported, "weakly ordered atomic accesses of mixed sizes", atomic.address});
    }
    for (uint32_t store = history.newest(); store-- > oldest;) {
      if (use == Use::kInsertAfter && history.stores[store + 1].follows_at_once) continue;
      if (store == 0 && history.has_gap) {
        const auto guess = history.guesses.find(threads_.self());
        if (guess != history.guesses.end()) lessons_.Learn(guess->second);
      } else {
        readings.push_back({history.stores[store].value, history.newest() - store});
      }
    }
  }
  return readings;
}

void Atomics::See(Atomic atomic, uint32_t age, Agent agent) {
  const size_t index = histories.Find(atomic.address);
  if (index < histories.size()) histories.See(index, agent, histories[index].newest() - age);
}

void Atomics::Read(Atomic atomic, Reading reading, MemoryOrder order) {
  const Agent store = ObjectAgent(atomic.address, reading.age);
  if (Acquires(order)) {
    Flow(self(), store);
  } else if (lessons_.Knows(kHasFences)) {
    Flow(AcquireFenceAgent(threads_.self()), store);
  }
  See(atomic, reading.age, self());
  step_.effects.Add(Effect::kAtomicRead, atomic.address, atomic.size);
  step_.Show({Event::Kind::kAtomicRead, Operation::kLoad, atomic.address, atomic.size,
              static_cast<uint64_t>(reading.value), reading.age});
}

// The new store follows the one that is `age` old, and takes over that age.
void Atomics::Insert(Atomic atomic, uint32_t age, AtomicValue value, MemoryOrder order,
                     bool is_update) {
  const Agent store = ObjectAgent(atomic.address, age);
  if (KeepsHistory(lessons_, atomic)) {
    size_t index = histories.Find(atomic.address);
    if (index < histories.size() && histories[index].size != atomic.size) {
      histories.Remove(index);
      index = histories.size();
    }
    if (index == histories.size()) index = histories.Add(atomic.address, atomic.size, 0);
    for (uint32_t older = histories[index].newest() + 1; older > age; --older) {
      Forget(ObjectAgent(atomic.address, older));
      Flow(ObjectAgent(atomic.address, older), ObjectAgent(atomic.address, older - 1));
    }
    StoreHistory& history = histories.Edit(index);
    history.stores.back().value = InMemory(atomic);
    const uint32_t place = history.newest() - age + 1;
    history.stores.insert(history.stores.nth(place), {value, is_update});
    for (auto& [agent, seen] : history.seen) seen += seen >= place ? 1 : 0;
    See(atomic, age, self());
    if (order == MemoryOrder::kSequential) See(atomic, age, kSequentialAgent);
    if (history.stores.size() == kMaxStoreAge) {
      step_.Say(Note::kBound, fmt::format("loads see the last {} stores", kMaxStoreAge - 1));
      DropOldest(index, 1);
    }
  }
  if (age == 0) {
    memory_.Write(atomic.address, atomic.size, kKeepAlive);
    std::memcpy(reinterpret_cast<void*>(atomic.address), &value, atomic.size);
  }
  step_.effects.Add(Effect::kAtomicWrite, atomic.address, atomic.size);

  // An update continues the release sequence of the store that it read.
  if (!is_update) Forget(store);
  if (Releases(order)) {
    Flow(store, self());
  } else if (lessons_.Knows(kHasFences)) {
    Flow(store, ReleaseFenceAgent(threads_.self()));
  }
  step_.Show({Event::Kind::kAtomicWrite, is_update ? Operation::kUpdate : Operation::kStore,
              atomic.address, atomic.size, static_cast<uint64_t>(value), age});
}

AtomicValue Atomics::Load(Atomic atomic, MemoryOrder order) {
  NoteUse(atomic, order, /*is_update=*/false);
  const Reading reading = ChooseFrom(Candidates(atomic, order, Use::kLoad));
  Read(atomic, reading, order);
  last_load_was_stale_ = reading.age > 0;
  return reading.value;
}

void Atomics::Store(Atomic atomic, AtomicValue value, MemoryOrder order) {
  NoteUse(atomic, order, /*is_update=*/false);
  const uint32_t age = ChooseFrom(Candidates(atomic, order, Use::kInsertAfter)).age;
  Insert(atomic, age, value, order, /*is_update=*/false);
}

Atomics::Reading Atomics::ReadForUpdate(Atomic atomic, MemoryOrder order) {
  NoteUse(atomic, order, /*is_update=*/true);
  const Reading reading = ChooseFrom(Candidates(atomic, order, Use::kInsertAfter));
  Read(atomic, reading, order);
  return reading;
}

void Atomics::Update(Atomic atomic, Reading reading, AtomicValue value, MemoryOrder order) {
  // No load can tell such a store from the one before it. A spin lock would make them without end.
  if (value == reading.value && !Releases(order) && !threads_.current().has_fenced) {
    step_.effects.Add(Effect::kAtomicWrite, atomic.address, atomic.size);
    return;
  }
  Insert(atomic, reading.age, value, order, /*is_update=*/true);
}

bool Atomics::CompareExchange(Atomic atomic, AtomicValue& expected, AtomicValue desired,
                              MemoryOrder success, MemoryOrder failure, bool weak) {
  NoteUse(atomic, success, /*is_update=*/true);
  NoteUse(atomic, failure, /*is_update=*/false);
  struct Outcome {
    Reading reading;
    bool stores;
  };
  boost::container::static_vector<Outcome, 2 * Readings::static_capacity> outcomes;
  for (const Reading& reading : Candidates(atomic, success, Use::kInsertAfter)) {
    if (reading.value == expected) outcomes.push_back({reading, true});
  }
  for (const Reading& reading : Candidates(atomic, failure, Use::kLoad)) {
    if (reading.value != expected || weak) outcomes.push_back({reading, false});
  }
  const auto [reading, stores] = outcomes[step_.Choose(outcomes.size())];
  Read(atomic, reading, stores ? success : failure);
  if (stores) {
    Update(atomic, reading, desired, success);
  } else if (reading.value == expected) {
    step_.spurious = true;
    step_.Show({Event::Kind::kOperation, Operation::kFailSpuriously, atomic.address});
  }
  expected = reading.value;
  return stores;
}

void Atomics::Fence(MemoryOrder order) {
  lessons_.Learn(kHasFences);
  if (Acquires(order)) Flow(self(), AcquireFenceAgent(threads_.self()));
  if (order == MemoryOrder::kSequential) {
    histories.Flow(self(), kSequentialAgent);
    histories.Flow(kSequentialAgent, self());
  }
  if (Releases(order)) {
    threads_.current().has_fenced = true;
    Flow(ReleaseFenceAgent(threads_.self()), self());
  }
}

void Atomics::EndStep() {
  if (histories.empty()) return;
  LookAhead();
  for (size_t index = histories.size(); index-- > 0;) Trim(index);
}

// A thread that waits for a lock or a join will see at least what that has seen by now.
void Atomics::LookAhead() {
  for (const Slot slot : threads_.slots()) {
    if (threads_[slot].ended) continue;
    const Pending& pending = threads_[slot].pending;
    if (pending.need == Pending::Need::kThreadEnd) {
      histories.Flow(ThreadAgent(slot), ThreadAgent(pending.object));
    } else if (pending.word != nullptr &&
               (pending.need == Pending::Need::kWake || pending.deadline == kernel::kForever)) {
      histories.Flow(ThreadAgent(slot), ObjectAgent(reinterpret_cast<Address>(pending.word)));
    }
  }
}

void Atomics::Trim(size_t index) {
  const auto guess_for = [&](Slot slot) {
    const Frame& frame = *threads_[slot].frame;
    const uint64_t place = Scatter(AccessorOf(frame.site, frame.context), 32);
    return LessonOn(Topic::kThreadReadsOldStores,
                    Heap::FieldOf(histories[index].address) ^ place << 24);
  };
  // The oldest store that a thread is expected to read, and that any thread could.
  uint32_t needed = histories[index].newest();
  uint32_t reachable = needed;
  for (const Slot slot : threads_.slots()) {
    if (threads_[slot].ended) continue;
    const uint32_t seen = histories[index].SeenBy(ThreadAgent(slot));
    reachable = std::min(reachable, seen);
    const bool in_gap = seen == 0 && histories[index].has_gap;
    if (!in_gap && lessons_.Knows(guess_for(slot))) needed = std::min(needed, seen);
  }

  if (needed == reachable) {
    DropOldest(index, needed);
    if (histories[index].stores.size() == 1) histories.Remove(index);
  } else if (needed > 1 || !histories[index].has_gap) {
    StoreHistory& history = histories.Edit(index);
    for (const Slot slot : threads_.slots()) {
      const uint32_t seen = history.SeenBy(ThreadAgent(slot));
      if (threads_[slot].ended || seen >= needed || (seen == 0 && history.has_gap)) continue;
      history.guesses[slot] = guess_for(slot);
    }
    history.stores[needed].follows_at_once =
        std::all_of(history.stores.nth(reachable + 1), history.stores.nth(needed + 1),
                    [](const StoreHistory::Store& store) { return store.follows_at_once; });
    DropOldest(index, needed - 1);
    history.has_gap = true;
    history.stores[0] = {};
    histories.Forget(ObjectAgent(history.address, history.newest()));
  }
}

void Atomics::DropOldest(size_t index, uint32_t count) {
  if (count == 0) return;
  StoreHistory& history = histories.Edit(index);
  for (uint32_t store = 0; store < count; ++store) {
    histories.Forget(ObjectAgent(history.address, history.newest() - store));
  }
  history.stores.erase(history.stores.begin(), history.stores.nth(count));
  history.stores[0].follows_at_once = false;
  history.has_gap = false;
  for (auto entry = history.seen.begin(); entry != history.seen.end();) {
    entry->second -= std::min(entry->second, count);
    entry = entry->second == 0 ? history.seen.erase(entry) : entry + 1;
  }
}

}  // namespace poolproof
