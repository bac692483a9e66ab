#include "checker/machine/store_history.h"

#include <algorithm>

namespace poolproof {
namespace {

template <typename T>
T& Unshare(std::shared_ptr<T>& shared) {
  if (shared.use_count() != 1)
    shared = shared ? std::make_shared<T>(*shared) : std::make_shared<T>();
  return *shared;
}

}  // namespace

StoreHistories::List& StoreHistories::EditList() { return Unshare(all_); }

StoreHistory& StoreHistories::Edit(size_t index) { return Unshare(EditList()[index]); }

size_t StoreHistories::Find(Address address) const {
  size_t index = 0;
  while (index < size() && (*this)[index].address != address) ++index;
  return index;
}

size_t StoreHistories::Add(Address address, uint32_t size, AtomicValue value) {
  auto history = std::make_shared<StoreHistory>();
  history->address = address;
  history->size = size;
  history->stores.push_back({value, false});
  List& list = EditList();
  const auto place = std::ranges::lower_bound(list, address, {}, &StoreHistory::address);
  const auto added = list.insert(place, std::move(history));
  return added - list.begin();
}

void StoreHistories::Remove(size_t index) {
  List& list = EditList();
  list.erase(list.nth(index));
}

void StoreHistories::See(size_t index, Agent agent, uint32_t store) {
  if (store > (*this)[index].SeenBy(agent)) Edit(index).seen[agent] = store;
}

void StoreHistories::Flow(Agent to, Agent from) {
  for (size_t index = 0; index < size(); ++index) See(index, to, (*this)[index].SeenBy(from));
}

void StoreHistories::Forget(Agent agent) {
  for (size_t index = 0; index < size(); ++index) {
    if ((*this)[index].SeenBy(agent) != 0) Edit(index).seen.erase(agent);
  }
}

void StoreHistories::ForgetObjects(Address start, uint64_t length) {
  const Agent first = ObjectAgent(start);
  const Agent end = ObjectAgent(start + length);
  for (size_t index = size(); index-- > 0;) {
    const StoreHistory& history = (*this)[index];
    if (history.address - start < length) {
      Remove(index);
    } else if (history.seen.lower_bound(first) != history.seen.lower_bound(end)) {
      auto& seen = Edit(index).seen;
      seen.erase(seen.lower_bound(first), seen.lower_bound(end));
    }
  }
}

bool StoreHistories::PointsInto(Address start, uint64_t length) const {
  for (size_t index = 0; index < size(); ++index) {
    for (const StoreHistory::Store& store : (*this)[index].stores) {
      if (static_cast<uint64_t>(store.value) - start < length) return true;
      if (static_cast<uint64_t>(store.value >> 64) - start < length) return true;
    }
  }
  return false;
}

Fingerprint StoreHistories::fingerprint() const {
  if (empty()) return 0;
  boost::container::small_vector<uint64_t, 128> words;
  for (const auto& history : *all_) {
    words.insert(words.end(), {history->address, history->has_gap, history->stores.size(),
                               history->seen.size()});
    for (const StoreHistory::Store& store : history->stores) {
      words.insert(words.end(), {static_cast<uint64_t>(store.value),
                                 static_cast<uint64_t>(store.value >> 64), store.follows_at_once});
    }
    for (const auto& [agent, store] : history->seen) words.push_back(agent << 8 | store);
  }
  return FingerprintOf(words.data(), words.size() * sizeof(uint64_t));
}

}  // namespace poolproof
