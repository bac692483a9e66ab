// Putting stores into the histories, and keeping those short.

#include "checker/machine/atomics.h"
#include "checker/machine/folding.h"
#include "checker/machine/trimming.h"

namespace poolproof {
namespace {

constexpr uint32_t kMaxStoresInFormatOne = 15;

}  // namespace

// Only a load can use a store that an update has taken.
bool Atomics::ReplaceInHistory(Atomic atomic, uint32_t age, AtomicValue value, MemoryOrder order) {
  if (guesses_.IsLoaded(atomic.address)) return false;
  const size_t index = histories.Find(atomic.address);
  if (index == histories.size()) return true;
  StoreHistory& history = histories.Edit(index);
  StoreHistory::Store& store = history.stores[history.newest() - age];
  if (store.is_folded || history.size != atomic.size) return false;
  const StoreHistory::Author author = AuthorIn(history, order, /*is_update=*/true);
  store = {.value = value, .author = author.is_known ? author : StoreHistory::Author()};
  return true;
}

StoreHistory::Author Atomics::AuthorIn(const StoreHistory& history, MemoryOrder order,
                                       bool is_update) const {
  const bool may_fold = may_fold_ && rules_.Has(Reduction::kFoldedStores) &&
                        history.stores.size() >= kStoresBeforeFolding;
  // Only writes use such a store, so it is folded whoever made it, at the price of what it
  // releases.
  if (!guesses_.IsLoaded(history.address)) return {.is_known = may_fold, .updates = is_update};
  return {may_fold, static_cast<uint8_t>(threads_.self()), static_cast<uint8_t>(order), is_update};
}

void Atomics::AddToHistory(Atomic atomic, uint32_t age, AtomicValue value, MemoryOrder order,
                           bool is_update) {
  size_t index = histories.Find(atomic.address);
  if (index < histories.size() && histories[index].size != atomic.size) {
    histories.Remove(index);
    index = histories.size();
  }
  if (index == histories.size()) index = histories.Add(atomic.address, atomic.size);
  for (uint32_t older = histories[index].newest() + 1; older > age; --older) {
    Forget(ObjectAgent(atomic.address, older));
    Flow(ObjectAgent(atomic.address, older), ObjectAgent(atomic.address, older - 1), kAllViews);
  }
  StoreHistory& history = histories.Edit(index);
  history.stores.back().value = ValueAt(atomic.address, atomic.size);
  history.Insert(history.newest() - age + 1, value, AuthorIn(history, order, is_update));

  if (is_format_one()) {
    if (history.stores.size() > kMaxStoresInFormatOne) histories.DropOldest(index, 1);
  } else if (history.stores.size() > kMaxStores) {
    if (age + 2 > history.newest() || !history.early_stores.empty() ||
        history.stores[1].is_folded) {
      SayTooManyStores();
      Abandon();
    }
    histories.MakeGap(index, 0, 2);
    history.has_overflowed = true;
  }
}

void Atomics::EndStep() {
  if (histories.empty()) return;
  Trim(histories, threads_, lessons_, guesses_);
  for (size_t index = 0; index < histories.size(); ++index) FoldRepeats(index);
}

void Atomics::FoldRepeats(size_t index) {
  while (const std::optional<Repeat> repeat = FindRepeat(histories[index])) {
    StoreHistory& history = histories.Edit(index);
    const auto agent_of = [&](uint32_t store) {
      return ObjectAgent(history.address, history.newest() - store);
    };
    // The first must tell a reader no more than the second would. A thread only comes to know
    // more, but an update also passes on what its thread may not know.
    const StoreHistory::Author author = history.stores[repeat->first].author;
    if (!guesses_.IsLoaded(history.address) ||
        (author.updates && static_cast<MemoryOrder>(author.order) < MemoryOrder::kAcquireRelease)) {
      Forget(agent_of(repeat->first), kPassedViews);
    }
    for (uint32_t store = repeat->second; store > 0; --store) {
      Forget(agent_of(store));
      Flow(agent_of(store), agent_of(store - 1), kAllViews);
    }
    Forget(agent_of(0));
    Fold(history, *repeat);
    *has_folded_ = true;
  }
}

}  // namespace poolproof
