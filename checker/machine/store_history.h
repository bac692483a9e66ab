// The stores that threads may still read from each atomic, and what each agent knows of them.

#ifndef POOLPROOF_CHECKER_MACHINE_STORE_HISTORY_H_
#define POOLPROOF_CHECKER_MACHINE_STORE_HISTORY_H_

#include <algorithm>
#include <boost/container/flat_map.hpp>
#include <boost/container/small_vector.hpp>
#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>
#include <cstdint>

#include "checker/machine/atomic_value.h"
#include "checker/machine/effects.h"
#include "checker/machine/fingerprint.h"
#include "checker/machine/lessons.h"

namespace poolproof {

// A view stands for a set of operations. For each atomic, it has the latest store that any of them
// read or wrote. Each agent has one of each of these; docs/memory-model.md defines them.
enum View : uint8_t {
  // Synchronising passes these on.
  kSeen,         // What happens before the agent.
  kSequenced,    // What its next seq_cst operation must follow in the seq_cst order.
  kFenced,       // The seq_cst fences that happen before it, and what they follow.
  kBeforeFence,  // What else its next seq_cst fence must follow.
  kCauses,       // What it follows in every schedule, if that is the newest store.
  // Only a store has these.
  kUpToStore,  // What a seq_cst read of the store must follow.
  kUpToReads,  // What a seq_cst store after it must follow.
  // A LocationAgent has this for the atomic's loads, and its newest store for its counts.
  kCausesOfReads,
};

// Stands for the operations at an address, whichever stores they use.
constexpr Agent LocationAgent(Address address) { return ObjectAgent(address, kMaxStoreAge - 1); }
inline constexpr uint32_t kMaxStores = kMaxStoreAge - 2;

// An agent's views of one atomic, indexed by View.
using Views [[gnu::vector_size(8)]] = uint8_t;
inline constexpr Views kAllViews = {0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF};
inline constexpr Views kPassedViews = {0xFF, 0xFF, 0xFF, 0xFF, 0xFF};

constexpr Views Only(View view, uint8_t store = 0xFF) {
  return __builtin_bit_cast(Views, uint64_t{store} << 8 * view);
}
constexpr bool Any(Views views) { return __builtin_bit_cast(uint64_t, views) != 0; }

template <typename T>
using Counted = boost::intrusive_ref_counter<T, boost::thread_unsafe_counter>;

// One atomic's stores in modification order. The newest is the one in memory.
struct StoreHistory : Counted<StoreHistory> {
  template <typename Key, typename Value, size_t kSize>
  using SmallMap = boost::container::small_flat_map<Key, Value, kSize>;

  struct Author {
    bool operator==(const Author&) const = default;

    bool is_known = false;
    uint8_t slot = 0;
    uint8_t order = 0;
    bool updates = false;
  };

  struct Store {
    AtomicValue value = 0;
    bool is_taken = false;  // A read-modify-write follows it, so nothing else can come next.
    // For folding.h.
    bool is_folded = false;
    bool joins_previous = false;  // A thread that may use it may use the one before it.
    Author author = {};
  };

  // A store that its thread has made, but has yet to come to in the program.
  struct EarlyStore {
    uint32_t store;
    uint32_t id;           // Of the instruction.
    AtomicValue replaced;  // What it read, if it is a read-modify-write.
  };

  uint32_t newest() const { return static_cast<uint32_t>(stores.size()) - 1; }

  Views ViewsOf(Agent agent) const {
    const auto entry = views.find(agent);
    return entry == views.end() ? Views{} : entry->second;
  }

  // The oldest store that a thread may read, or store just after.
  uint32_t OldestFor(Agent thread, bool is_sequential) const {
    const Views own = ViewsOf(thread);
    uint32_t oldest =
        std::max({own[kSeen], own[kFenced], is_sequential ? own[kSequenced] : uint8_t{0}});
    while (stores[oldest].joins_previous) --oldest;
    return oldest;
  }

  // Puts the store at `place`, which is above 0.
  void Insert(uint32_t place, AtomicValue value, Author author);

  Address address;
  uint32_t size;
  // Whether stores[0] only stands for stores that were dropped: for want of room, or on the guess
  // that the threads which had not seen past them would not look. `guesses` holds their lessons.
  bool has_gap = false;
  bool has_overflowed = false;

  boost::container::small_vector<Store, 4> stores;
  SmallMap<Agent, Views, 12> views;  // None is all zeros.
  SmallMap<Slot, Lesson, 8> guesses;
  boost::container::flat_map<Slot, EarlyStore> early_stores;
  mutable Fingerprint fingerprint = 0;  // Or 0 if it has changed since that was worked out.
};

// A value that is cheap to copy: the copies share whatever neither has changed.
class StoreHistories {
 public:
  bool empty() const { return !all_ || all_->items.empty(); }
  size_t size() const { return all_ ? all_->items.size() : 0; }
  const StoreHistory& operator[](size_t index) const { return *all_->items[index]; }
  StoreHistory& Edit(size_t index);

  // The index of the atomic's history, or size() if it has none.
  size_t Find(Address address) const;
  size_t Add(Address address, uint32_t size);
  void Remove(size_t index);

  // Moves the agent's views of one atomic forward to at least these.
  void Raise(size_t index, Agent agent, Views views);

  // These apply to every atomic.
  void Flow(Agent to, Agent from, Views which = kPassedViews);
  void Flow(Agent to, Views which, Agent from, View view);
  void Forget(Agent agent, Views which = kAllViews);
  void ForgetObjects(Address start, uint64_t length);

  void ForgetAuthor(Slot slot);

  void DropOldest(size_t index, uint32_t count);
  // Puts a gap for the stores before `first_kept`. No thread can use those before `first_usable`.
  void MakeGap(size_t index, uint32_t first_usable, uint32_t first_kept);

  template <typename Visit>
  void ForEachValue(Visit visit) const {
    for (size_t index = 0; index < size(); ++index) {
      for (const StoreHistory::Store& store : (*this)[index].stores) visit(store.value);
      for (const auto& [slot, store] : (*this)[index].early_stores) visit(store.replaced);
    }
  }

  bool PointsInto(Address start, uint64_t length) const;
  Fingerprint fingerprint() const;

 private:
  struct List : Counted<List> {
    boost::container::small_vector<boost::intrusive_ptr<StoreHistory>, 8> items;
  };

  boost::intrusive_ptr<List> all_;  // Sorted by address.
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_STORE_HISTORY_H_
