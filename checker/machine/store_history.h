// The stores that threads may still read from each atomic, and which of them each agent has seen.

#ifndef POOLPROOF_CHECKER_MACHINE_STORE_HISTORY_H_
#define POOLPROOF_CHECKER_MACHINE_STORE_HISTORY_H_

#include <boost/container/flat_map.hpp>
#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <memory>
#include <vector>

#include "checker/abi/hooks.h"
#include "checker/machine/effects.h"
#include "checker/machine/fingerprint.h"
#include "checker/machine/lessons.h"

namespace poolproof {

// One atomic's stores in modification order. The newest is the one in memory.
struct StoreHistory {
  template <typename Key, typename Value>
  using SmallMap = boost::container::small_flat_map<Key, Value, 8>;

  struct Store {
    AtomicValue value;
    bool follows_at_once;  // It is a read-modify-write, so nothing can come just before it.
  };

  uint32_t newest() const { return static_cast<uint32_t>(stores.size()) - 1; }

  // The oldest store that `agent` may read.
  uint32_t SeenBy(Agent agent) const {
    const auto entry = seen.find(agent);
    return entry == seen.end() ? 0 : entry->second;
  }

  Address address;
  uint32_t size;
  // Whether stores[0] only stands for stores that were dropped on the guess that the threads which
  // had not seen past them would not look. `guesses` holds each such thread's lesson.
  bool has_gap = false;
  boost::container::small_vector<Store, 4> stores;
  SmallMap<Agent, uint32_t> seen;
  SmallMap<Slot, Lesson> guesses;
};

// A value that is cheap to copy: the copies share whatever neither has changed.
class StoreHistories {
 public:
  bool empty() const { return !all_ || all_->empty(); }
  size_t size() const { return all_ ? all_->size() : 0; }
  const StoreHistory& operator[](size_t index) const { return *(*all_)[index]; }
  StoreHistory& Edit(size_t index);

  // The index of the atomic's history, or size() if it has none.
  size_t Find(Address address) const;
  size_t Add(Address address, uint32_t size, AtomicValue value);
  void Remove(size_t index);

  void See(size_t index, Agent agent, uint32_t store);
  void Flow(Agent to, Agent from);
  void Forget(Agent agent);
  void ForgetObjects(Address start, uint64_t size);

  bool PointsInto(Address start, uint64_t size) const;
  Fingerprint fingerprint() const;

 private:
  using List = boost::container::small_vector<std::shared_ptr<StoreHistory>, 4>;

  List& EditList();

  std::shared_ptr<List> all_;  // Sorted by address.
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_STORE_HISTORY_H_
