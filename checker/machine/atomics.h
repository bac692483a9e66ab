// Happens-before and the C++20 memory model for atomics, as docs/memory-model.md defines it.
//
// Each agent has seen each atomic up to some store, and may read that one or any later. A store
// may go anywhere after what its thread has seen. sequential_order.h adds what seq_cst requires.

#ifndef POOLPROOF_CHECKER_MACHINE_ATOMICS_H_
#define POOLPROOF_CHECKER_MACHINE_ATOMICS_H_

#include <atomic>
#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <optional>
#include <utility>

#include "checker/abi/rules.h"
#include "checker/machine/atomic_guesses.h"
#include "checker/machine/lessons.h"
#include "checker/machine/memory.h"
#include "checker/machine/step.h"
#include "checker/machine/store_history.h"
#include "checker/machine/threads.h"

namespace poolproof {

constexpr bool Acquires(MemoryOrder order) {
  return order != MemoryOrder::kRelaxed && order != MemoryOrder::kRelease;
}
constexpr bool Releases(MemoryOrder order) { return order >= MemoryOrder::kRelease; }

class Atomics {
 public:
  // A store that an operation reads, and how many stores follow it.
  struct Reading {
    AtomicValue value;
    uint32_t age;
    bool only_counts = false;  // As AtomicGuesses::Use::kCount.
  };

  Atomics(const Rules& rules, Lessons& lessons, Memory& memory, Threads& threads, Step& step)
      : rules_(rules), lessons_(lessons), memory_(memory), threads_(threads), step_(step) {}

  StoreHistories histories;

  void Flow(Agent to, Agent from, Views which = kPassedViews) {
    step_.effects.Add(Effect::kFlow, to, from);
    if (!histories.empty()) histories.Flow(to, from, which);
  }
  void Forget(Agent agent, Views which = kAllViews) {
    step_.effects.Add(Effect::kForget, agent);
    if (!histories.empty()) histories.Forget(agent, which);
  }
  void StartThread(Slot child, Slot parent);
  void ForgetThread(Slot slot);

  // The thread goes ahead with an operation, which may tell it of others without synchronising.
  void Interact(const Pending& pending) {
    if (!histories.empty()) PassThroughPrimitive(pending);
  }

  AtomicValue Load(Atomic atomic, MemoryOrder order);
  void Store(Atomic atomic, AtomicValue value, MemoryOrder order);
  bool last_load_was_stale() const { return last_load_was_stale_; }
  void Fence(MemoryOrder order);

  // The two halves of a read-modify-write, with no other operation between them.
  Reading ReadForUpdate(Atomic atomic, MemoryOrder order, bool only_counts = false);
  void Update(Atomic atomic, Reading reading, AtomicValue value, MemoryOrder order);

  // Returns whether it stored, and leaves what it read in `expected`.
  bool CompareExchange(Atomic atomic, AtomicValue& expected, AtomicValue desired,
                       MemoryOrder success, MemoryOrder failure, bool weak);

  // Load buffering, in early_stores.cc. Other threads can read an early store at once. Its own
  // thread sees it only on reaching it, and until then cannot learn of it from them either.

  // Chooses whether the relaxed store `id` is made before the coming load from `loaded`.
  bool OfferEarlyStore(uint32_t id, Address loaded);
  // The two halves of making it. The first chooses the store that it follows.
  Reading PlaceEarlyStore(Atomic atomic, bool is_update);
  void StoreEarly(uint32_t id, Atomic atomic, Reading after, AtomicValue value, bool is_update);
  // In the store's own place. If it has been made, returns what it replaced, and CatchUp follows.
  std::optional<AtomicValue> ReachStore(uint32_t id, Address address);
  void CatchUp(Atomic atomic, AtomicValue value);
  // Ends an execution in which a store turns out not to fit where it was made.
  [[noreturn]] void Abandon();
  // A failure counts only once the other threads have caught up with their early stores.
  void ExcuseFailure();

  void EndStep();

  // As in Machine.
  bool Refine() { return has_folded_->exchange(false) && std::exchange(may_fold_, false); }
  void ForgetRefinements() {
    *has_folded_ = false;
    may_fold_ = true;
  }

 private:
  using Use = AtomicGuesses::Use;
  using Feature = AtomicGuesses::Feature;
  using Readings = boost::container::small_vector<Reading, 16>;

  // The stores that a load may read, or that a store or update may follow. Newest first.
  Readings Candidates(Atomic atomic, MemoryOrder order, Use use);
  void AddOlderCandidates(const StoreHistory& history, uint32_t oldest, Use use,
                          Readings& readings);
  void DropThoseAfterEarlyStores(Atomic atomic, bool acquires, Readings& readings) const;
  void SayTooManyStores();
  uint32_t Choose(size_t count);
  Reading ChooseFrom(const Readings& readings) { return readings[Choose(readings.size())]; }

  void Read(Atomic atomic, Reading reading, MemoryOrder order);
  void Insert(Atomic atomic, uint32_t age, AtomicValue value, MemoryOrder order, bool is_update);
  void AddToHistory(Atomic atomic, uint32_t age, AtomicValue value, MemoryOrder order,
                    bool is_update);
  // What is left of an access to the store that is `age` old, once that has been read or inserted.
  void Finish(Atomic atomic, uint32_t age, MemoryOrder order, Use use);
  bool ReplaceInHistory(Atomic atomic, uint32_t age, AtomicValue value, MemoryOrder order);
  StoreHistory::Author AuthorIn(const StoreHistory& history, MemoryOrder order,
                                bool is_update) const;
  void FoldRepeats(size_t index);
  void PassThroughPrimitive(const Pending& pending);
  void Show(Atomic atomic, Use use, Reading reading, bool is_early = false) const;

  Agent self() const { return ThreadAgent(threads_.self()); }
  bool is_format_one() const { return rules_.format == 1; }
  bool constrains_order() const { return !is_format_one() && guesses_.MixesOrders(); }

  const Rules& rules_;
  Lessons& lessons_;
  Memory& memory_;
  Threads& threads_;
  Step& step_;
  AtomicGuesses guesses_{lessons_, threads_};
  bool last_load_was_stale_ = false;
  bool may_fold_ = true;
  std::atomic<bool>* const has_folded_ = ReserveShared<std::atomic<bool>>();
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_ATOMICS_H_
