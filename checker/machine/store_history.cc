#include "checker/machine/store_history.h"

#include <algorithm>
#include <bit>

namespace poolproof {
namespace {

static_assert(kMaxStoreAge <= 256, "A view has a byte for each atomic");

template <typename T>
T& Unshare(boost::intrusive_ptr<T>& shared) {
  if (!shared) shared = new T();
  if (shared->use_count() != 1) shared = new T(*shared);
  return *shared;
}

// Changes each agent's views, and forgets the agents that are left with none.
template <typename Change>
void ChangeViews(StoreHistory& history, Change change) {
  for (auto entry = history.views.begin(); entry != history.views.end();) {
    entry->second = change(entry->second);
    entry = Any(entry->second) ? entry + 1 : history.views.erase(entry);
  }
}

Fingerprint FingerprintOf(const StoreHistory& history) {
  boost::container::small_vector<uint64_t, 64> words = {
      history.address, history.stores.size() << 32 | history.views.size() << 2 |
                           history.has_gap << 1 | uint64_t{history.has_overflowed}};
  const auto add = [&](AtomicValue value) {
    words.push_back(static_cast<uint64_t>(value));
    words.push_back(static_cast<uint64_t>(value >> 64));
  };
  for (const StoreHistory::Store& store : history.stores) {
    add(store.value);
    words.push_back(uint64_t{std::bit_cast<uint32_t>(store.author)} << 3 | store.is_taken << 2 |
                    store.is_folded << 1 | uint64_t{store.joins_previous});
  }
  for (const auto& [agent, views] : history.views) {
    words.push_back(agent);
    words.push_back(std::bit_cast<uint64_t>(views));
  }
  for (const auto& [slot, early] : history.early_stores) {
    add(early.replaced);
    words.push_back(uint64_t{early.id} << 32 | early.store << 16 | slot);
  }
  return poolproof::FingerprintOf(words.data(), words.size() * sizeof(uint64_t));
}

}  // namespace

void StoreHistory::Insert(uint32_t place, AtomicValue value, Author author) {
  // A folded store stands for many, of which an update takes only one.
  const bool is_folded = stores[place - 1].is_folded;
  stores[place - 1].is_taken = author.updates && !is_folded;
  stores.insert(stores.nth(place),
                {value, false, is_folded, is_folded, author.is_known ? author : Author()});
  if (place == newest()) {
    ChangeViews(*this, [](Views old) { return old & ~(Only(kCauses) | Only(kCausesOfReads)); });
    return;
  }
  const auto first_moved = static_cast<uint8_t>(place);
  ChangeViews(*this, [=](Views old) { return old + (Views(old >= first_moved) & 1); });
  for (auto& [slot, early] : early_stores) early.store += early.store >= place ? 1 : 0;
}

StoreHistory& StoreHistories::Edit(size_t index) {
  StoreHistory& history = Unshare(Unshare(all_).items[index]);
  history.fingerprint = 0;
  return history;
}

size_t StoreHistories::Find(Address address) const {
  size_t index = 0;
  while (index < size() && (*this)[index].address != address) ++index;
  return index;
}

size_t StoreHistories::Add(Address address, uint32_t size) {
  auto& items = Unshare(all_).items;
  const auto added =
      items.emplace(std::ranges::lower_bound(items, address, {}, &StoreHistory::address));
  StoreHistory& history = Unshare(*added);
  history.address = address;
  history.size = size;
  history.stores.push_back({});
  return added - items.begin();
}

void StoreHistories::Remove(size_t index) {
  auto& items = Unshare(all_).items;
  items.erase(items.nth(index));
}

void StoreHistories::Raise(size_t index, Agent agent, Views views) {
  if (!Any(views)) return;
  const Views old = (*this)[index].ViewsOf(agent);
  if (Any(Views(views > old))) Edit(index).views[agent] = __builtin_elementwise_max(old, views);
}

void StoreHistories::Flow(Agent to, Agent from, Views which) {
  for (size_t index = 0; index < size(); ++index) {
    Raise(index, to, (*this)[index].ViewsOf(from) & which);
  }
}

void StoreHistories::Flow(Agent to, Views which, Agent from, View view) {
  for (size_t index = 0; index < size(); ++index) {
    Raise(index, to, which & (*this)[index].ViewsOf(from)[view]);
  }
}

void StoreHistories::Forget(Agent agent, Views which) {
  for (size_t index = 0; index < size(); ++index) {
    const Views old = (*this)[index].ViewsOf(agent);
    if (!Any(old & which)) continue;
    if (Any(old & ~which)) {
      Edit(index).views[agent] = old & ~which;
    } else {
      Edit(index).views.erase(agent);
    }
  }
}

void StoreHistories::ForgetObjects(Address start, uint64_t length) {
  const Agent first = ObjectAgent(start);
  const Agent end = ObjectAgent(start + length);
  for (size_t index = size(); index-- > 0;) {
    const StoreHistory& history = (*this)[index];
    if (history.address - start < length) {
      Remove(index);
    } else if (history.views.lower_bound(first) != history.views.lower_bound(end)) {
      auto& views = Edit(index).views;
      views.erase(views.lower_bound(first), views.lower_bound(end));
    }
  }
}

void StoreHistories::ForgetAuthor(Slot slot) {
  for (size_t index = 0; index < size(); ++index) {
    for (uint32_t store = 0; store <= (*this)[index].newest(); ++store) {
      const StoreHistory::Author author = (*this)[index].stores[store].author;
      if (author.is_known && author.slot == slot) Edit(index).stores[store].author = {};
    }
  }
}

void StoreHistories::DropOldest(size_t index, uint32_t count) {
  if (count == 0) return;
  StoreHistory& history = Edit(index);
  for (uint32_t store = 0; store < count; ++store) {
    Forget(ObjectAgent(history.address, history.newest() - store));
  }
  history.stores.erase(history.stores.begin(), history.stores.nth(count));
  history.stores[0].author = {};
  history.has_gap = false;
  history.has_overflowed = false;
  const Views dropped = kAllViews & static_cast<uint8_t>(count);
  ChangeViews(history, [=](Views old) { return __builtin_elementwise_sub_sat(old, dropped); });
  for (auto& [slot, early] : history.early_stores) early.store -= count;
}

void StoreHistories::MakeGap(size_t index, uint32_t first_usable, uint32_t first_kept) {
  StoreHistory& history = Edit(index);
  const bool has_overflowed = history.has_overflowed && first_usable == 0;
  const bool is_taken =
      std::all_of(history.stores.nth(first_usable), history.stores.nth(first_kept),
                  [](const StoreHistory::Store& store) { return store.is_taken; });
  DropOldest(index, first_kept - 1);
  history.has_gap = true;
  history.has_overflowed = has_overflowed;
  history.stores[0] = {.is_taken = is_taken};
  Forget(ObjectAgent(history.address, history.newest()));
}

bool StoreHistories::PointsInto(Address start, uint64_t length) const {
  for (size_t index = 0; index < size(); ++index) {
    for (const StoreHistory::Store& store : (*this)[index].stores) {
      if (HoldsPointerInto(store.value, (*this)[index].size, start, length)) return true;
    }
  }
  return false;
}

Fingerprint StoreHistories::fingerprint() const {
  Fingerprint sum = 0;
  for (size_t index = 0; index < size(); ++index) {
    const StoreHistory& history = (*this)[index];
    if (history.fingerprint == 0) history.fingerprint = FingerprintOf(history);
    sum += history.fingerprint;
  }
  return sum;
}

}  // namespace poolproof
