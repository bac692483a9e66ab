// The single order S of seq_cst operations and fences, as [atomics.order]/4 constrains it.
//
// S is never chosen. It exists as long as the constraints have no cycle, and an operation closes
// one exactly if it goes before a store that is in the view of what must precede it. So each set
// of operations that something must follow is kept as a view, which bounds what may be read.

#ifndef POOLPROOF_CHECKER_MACHINE_SEQUENTIAL_ORDER_H_
#define POOLPROOF_CHECKER_MACHINE_SEQUENTIAL_ORDER_H_

#include <boost/container/small_vector.hpp>
#include <cstdint>

#include "checker/machine/store_history.h"

namespace poolproof {

// Adds the constraints of one operation or fence. It must come after the operation has acquired
// every view but kSequenced, and before it releases anything.
class Placement {
 public:
  Placement(StoreHistories& histories, Agent thread) : histories_(histories), thread_(thread) {}

  // The thread has read, or has just made, the store that has `age` later ones.
  void PlaceAccess(Address address, uint32_t age, bool writes, bool is_sequential);
  void PlaceFence();

  // A seq_cst operation strongly happens before what follows it in its thread, but not before what
  // merely synchronises with it. So this comes after the release.
  void Finish();

 private:
  using Stores = boost::container::small_vector<uint8_t, 16>;  // One for each history.

  void Raise(Agent agent, Views which, const Stores& stores);
  void PutBeforeLaterOnes(size_t index, uint8_t place, const Stores& sources);

  StoreHistories& histories_;
  const Agent thread_;
  Stores up_to_this_;  // The operation, if it is in S, and all that precedes it there.
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_SEQUENTIAL_ORDER_H_
