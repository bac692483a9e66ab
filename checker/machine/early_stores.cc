// Load buffering: the stores that instrument/load_buffering.cc offers to make before a load.

#include <algorithm>

#include "checker/machine/atomics.h"
#include "checker/machine/causes.h"
#include "checker/machine/sequential_order.h"

namespace poolproof {

bool Atomics::OfferEarlyStore(uint32_t id, Address loaded) {
  if (is_format_one()) return false;
  bool may = InArena(loaded) && guesses_.MayCause(id, loaded);
  for (size_t index = 0; may && index < histories.size(); ++index) {
    const auto early = histories[index].early_stores.find(threads_.self());
    may = early == histories[index].early_stores.end() || early->second.id != id;
  }
  const bool is_early = Choose(may ? 2 : 1) == 1;
  step_.spurious |= is_early;
  return is_early;
}

Atomics::Reading Atomics::PlaceEarlyStore(Atomic atomic, bool is_update) {
  const size_t index = histories.Find(atomic.address);
  if (index < histories.size() && histories[index].early_stores.contains(threads_.self())) {
    Abandon();
  }
  // The atomic must keep the stores before it, for the thread to use until it catches up.
  guesses_.NoteUse(atomic.address, MemoryOrder::kRelaxed, Use::kLoad);
  guesses_.NoteStaleUse(atomic.address);
  guesses_.NoteUse(atomic.address, MemoryOrder::kRelaxed, Use::kStore);
  const Reading after = ChooseFrom(Candidates(atomic, MemoryOrder::kRelaxed, Use::kStore));
  // Among folded stores, what has seen the new one cannot be told.
  if (after.age > 0 && histories[index].stores[histories[index].newest() - after.age].is_folded) {
    step_.Say(Note::kNarrowed, "a store could be made early, among stores that a loop repeats");
    Abandon();
  }
  if (is_update) {
    if (guesses_.Uses(Feature::kFences)) {
      Flow(AcquireFenceAgent(threads_.self()), ObjectAgent(atomic.address, after.age));
    }
    Show(atomic, Use::kLoad, after);
  }
  return after;
}

void Atomics::StoreEarly(uint32_t id, Atomic atomic, Reading after, AtomicValue value,
                         bool is_update) {
  if (!guesses_.KeepsHistory(atomic.address)) Abandon();  // No other thread is left to see it.
  Insert(atomic, after.age, value, MemoryOrder::kRelaxed, is_update);
  StoreHistory& history = histories.Edit(histories.Find(atomic.address));
  history.early_stores[threads_.self()] = {history.newest() - after.age, id,
                                           is_update ? after.value : 0};
  PassCauses(histories, guesses_, self(), atomic.address, Use::kStore);
  if (constrains_order()) {
    Placement(histories, self())
        .PlaceAccess(atomic.address, after.age, /*writes=*/true, /*is_sequential=*/false);
  }
  if (guesses_.Uses(Feature::kFences)) {
    Flow(ObjectAgent(atomic.address, after.age), ReleaseFenceAgent(threads_.self()));
  }
  Show(atomic, is_update ? Use::kUpdate : Use::kStore, {value, after.age}, /*is_early=*/true);
}

std::optional<AtomicValue> Atomics::ReachStore(uint32_t id, Address address) {
  guesses_.NoteMovableStore(id, address);
  for (size_t index = 0; index < histories.size(); ++index) {
    const auto early = histories[index].early_stores.find(threads_.self());
    if (early == histories[index].early_stores.end() || early->second.id != id) continue;
    if (histories[index].address != address) Abandon();
    return early->second.replaced;
  }
  return std::nullopt;
}

void Atomics::CatchUp(Atomic atomic, AtomicValue value) {
  StoreHistory& history = histories.Edit(histories.Find(atomic.address));
  const uint32_t store = history.early_stores.at(threads_.self()).store;
  const uint32_t age = history.newest() - store;
  history.early_stores.erase(threads_.self());
  // A plain write may have replaced it, or changed what its value was worked out from.
  const AtomicValue stored =
      age == 0 ? ValueAt(atomic.address, atomic.size) : history.stores[store].value;
  if (stored != value || history.OldestFor(self(), false) >= store) Abandon();

  Finish(atomic, age, MemoryOrder::kRelaxed, Use::kStore);
  step_.Show({Event::Kind::kAtomicWrite, Operation::kInternal, atomic.address, atomic.size});
}

void Atomics::DropThoseAfterEarlyStores(Atomic atomic, bool acquires, Readings& readings) const {
  for (size_t index = 0; index < histories.size(); ++index) {
    const StoreHistory& history = histories[index];
    const auto early = history.early_stores.find(threads_.self());
    if (early == history.early_stores.end()) continue;
    const uint32_t store = early->second.store;
    const auto dropped = std::ranges::remove_if(readings, [&](const Reading& reading) {
      if (history.address == atomic.address) return history.newest() - reading.age >= store;
      return acquires && history.ViewsOf(ObjectAgent(atomic.address, reading.age))[kSeen] >= store;
    });
    readings.erase(dropped.begin(), dropped.end());
  }
}

void Atomics::Abandon() { threads_.EndProgram(); }

// No thread can block before it catches up, so a true failure also comes in a schedule that waits.
void Atomics::ExcuseFailure() {
  if (!step_.failure || !IsBug(step_.failure->verdict)) return;
  for (size_t index = 0; index < histories.size(); ++index) {
    const auto& early_stores = histories[index].early_stores;
    if (early_stores.size() == early_stores.count(threads_.self())) continue;
    step_.failure.reset();
    step_.ended_program = true;
  }
}

}  // namespace poolproof
