// Happens-before and the C++ memory model for atomics, load buffering aside.
//
// Each agent has seen each atomic up to some store, and may read that one or any later. A store
// may go anywhere after what its thread has seen. A seq_cst operation also sees the earlier seq_cst
// stores, and what earlier seq_cst fences saw; a seq_cst fence sees those for every atomic.

#ifndef POOLPROOF_CHECKER_MACHINE_ATOMICS_H_
#define POOLPROOF_CHECKER_MACHINE_ATOMICS_H_

#include <boost/container/static_vector.hpp>
#include <cstdint>

#include "checker/machine/lessons.h"
#include "checker/machine/memory.h"
#include "checker/machine/step.h"
#include "checker/machine/store_history.h"
#include "checker/machine/threads.h"

namespace poolproof {

// An atomic whose bytes exist and are alive.
struct Atomic {
  Address address;
  uint32_t size;
};

class Atomics {
 public:
  // A store that an operation reads, and how many stores follow it.
  struct Reading {
    AtomicValue value;
    uint32_t age;
  };

  Atomics(Lessons& lessons, Memory& memory, Threads& threads, Step& step)
      : lessons_(lessons), memory_(memory), threads_(threads), step_(step) {}

  StoreHistories histories;

  void Flow(Agent to, Agent from) {
    step_.effects.Add(Effect::kFlow, to, from);
    if (!histories.empty()) histories.Flow(to, from);
  }
  void Forget(Agent agent) {
    step_.effects.Add(Effect::kForget, agent);
    if (!histories.empty()) histories.Forget(agent);
  }
  void StartThread(Slot child, Slot parent);
  void ForgetThread(Slot slot);

  AtomicValue Load(Atomic atomic, MemoryOrder order);
  void Store(Atomic atomic, AtomicValue value, MemoryOrder order);
  bool last_load_was_stale() const { return last_load_was_stale_; }
  void Fence(MemoryOrder order);

  // The two halves of a read-modify-write, with no other operation between them.
  Reading ReadForUpdate(Atomic atomic, MemoryOrder order);
  void Update(Atomic atomic, Reading reading, AtomicValue value, MemoryOrder order);

  // Returns whether it stored, and leaves what it read in `expected`.
  bool CompareExchange(Atomic atomic, AtomicValue& expected, AtomicValue desired,
                       MemoryOrder success, MemoryOrder failure, bool weak);

  // Drops the stores that no thread will read.
  void EndStep();

 private:
  enum class Use { kLoad, kInsertAfter };
  using Readings = boost::container::static_vector<Reading, kMaxStoreAge + 1>;

  static AtomicValue InMemory(Atomic atomic);

  // Whether a thread could ever tell an old store of this atomic from the newest.
  static bool KeepsHistory(const Lessons& lessons, Atomic atomic);
  void NoteUse(Atomic atomic, MemoryOrder order, bool is_update);

  // Newest first.
  Readings Candidates(Atomic atomic, MemoryOrder order, Use use);
  Reading ChooseFrom(const Readings& readings) { return readings[step_.Choose(readings.size())]; }
  void Read(Atomic atomic, Reading reading, MemoryOrder order);
  void See(Atomic atomic, uint32_t age, Agent agent);
  void Insert(Atomic atomic, uint32_t age, AtomicValue value, MemoryOrder order, bool is_update);

  void LookAhead();
  void Trim(size_t index);
  void DropOldest(size_t index, uint32_t count);

  Agent self() const { return ThreadAgent(threads_.self()); }

  Lessons& lessons_;
  Memory& memory_;
  Threads& threads_;
  Step& step_;
  bool last_load_was_stale_ = false;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_ATOMICS_H_
