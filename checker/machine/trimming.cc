#include "checker/machine/trimming.h"

#include <algorithm>

namespace poolproof {
namespace {

// A thread that waits for a lock or a join will see at least what that has seen by now.
void LookAhead(StoreHistories& histories, const Threads& threads) {
  for (const Slot slot : threads.slots()) {
    if (threads[slot].ended) continue;
    const Pending& pending = threads[slot].pending;
    if (pending.need == Pending::Need::kThreadEnd) {
      histories.Flow(ThreadAgent(slot), ThreadAgent(pending.object));
    } else if (pending.word != nullptr &&
               (pending.need == Pending::Need::kWake || pending.deadline == kernel::kForever)) {
      histories.Flow(ThreadAgent(slot), ObjectAgent(reinterpret_cast<Address>(pending.word)));
    }
  }
}

void TrimOne(StoreHistories& histories, size_t index, const Threads& threads,
             const Lessons& lessons, bool is_sequential) {
  const uint64_t field = Heap::FieldOf(histories[index].address);
  const bool has_gap = histories[index].has_gap;
  const auto oldest_for = [&](Slot slot) {
    return histories[index].OldestFor(ThreadAgent(slot), is_sequential);
  };
  const auto guess_for = [&](Slot slot) {
    const Frame& frame = *threads[slot].frame;
    const uint64_t place = Scatter(AccessorOf(frame.site, frame.context), 32);
    return LessonOn(Topic::kThreadReadsOldStores, field ^ place << 24);
  };
  // The oldest store that a thread is expected to read, and that any thread could.
  uint32_t needed = histories[index].newest();
  uint32_t reachable = needed;
  for (const Slot slot : threads.slots()) {
    if (threads[slot].ended) continue;
    const uint32_t oldest = oldest_for(slot);
    reachable = std::min(reachable, oldest);
    const bool in_gap = oldest == 0 && has_gap;
    if (oldest < needed && !in_gap && lessons.Knows(guess_for(slot))) needed = oldest;
  }
  for (const auto& [slot, early] : histories[index].early_stores) {
    needed = std::min(needed, early.store);
    reachable = std::min(reachable, early.store - 1);
  }

  if (needed == reachable) {
    histories.DropOldest(index, needed);
    if (histories[index].stores.size() == 1) histories.Remove(index);
  } else if (needed > 1 || !has_gap) {
    StoreHistory& history = histories.Edit(index);
    for (const Slot slot : threads.slots()) {
      const uint32_t oldest = oldest_for(slot);
      if (threads[slot].ended || oldest >= needed || (oldest == 0 && has_gap)) continue;
      history.guesses[slot] = guess_for(slot);
    }
    histories.MakeGap(index, reachable, needed);
  }
}

}  // namespace

void Trim(StoreHistories& histories, const Threads& threads, const Lessons& lessons,
          const AtomicGuesses& guesses) {
  LookAhead(histories, threads);
  for (size_t index = histories.size(); index-- > 0;) {
    TrimOne(histories, index, threads, lessons, !guesses.HasWeakOrder(histories[index].address));
  }
}

}  // namespace poolproof
