// What the search guesses about how the program uses its atomics. Every fact here is shown by a
// single step, whatever path led to it, so remembering states cannot hide one.

#ifndef POOLPROOF_CHECKER_MACHINE_ATOMIC_GUESSES_H_
#define POOLPROOF_CHECKER_MACHINE_ATOMIC_GUESSES_H_

#include <cstdint>

#include "checker/machine/lessons.h"
#include "checker/machine/threads.h"

namespace poolproof {

class AtomicGuesses {
 public:
  // A count is a relaxed update that adds or subtracts, and whose result is unused. Counts commute.
  enum class Use { kLoad, kStore, kUpdate, kCount };
  enum class Feature { kFences, kSeqCst, kWeakOrders, kDetachedThreads, kEarlyStores };

  AtomicGuesses(Lessons& lessons, const Threads& threads) : lessons_(lessons), threads_(threads) {}

  bool Uses(Feature feature) const { return lessons_.Knows(On(feature)); }
  void Note(Feature feature) { lessons_.Learn(On(feature)); }
  void NoteUse(Address address, MemoryOrder order, Use use);
  void NoteFence(MemoryOrder order);

  // If not, either there is no seq_cst order, or the schedule's order serves as it.
  bool MixesOrders() const { return Uses(Feature::kSeqCst) && Uses(Feature::kWeakOrders); }
  bool HasWeakOrder(Address address) const;
  bool IsLoaded(Address address) const;
  // Whether a thread could ever tell an old store of this atomic from the newest.
  bool KeepsHistory(Address address) const;

  // If not, every operation on it uses the newest store: see causes.h.
  bool IsUsedStale(Address address) const {
    return lessons_.Knows(LessonOn(Topic::kAtomicIsUsedStale, Heap::FieldOf(address)));
  }
  void NoteStaleUse(Address address) {
    lessons_.Learn(LessonOn(Topic::kAtomicIsUsedStale, Heap::FieldOf(address)));
  }

  // Whether store `id` could, by way of other threads, cause what a load from `loaded` reads.
  bool MayCause(uint32_t id, Address loaded);
  void NoteMovableStore(uint32_t id, Address address);

 private:
  // The first two are about a field, as are the next two, which also say by whom.
  enum class Fact { kIsPassed, kIsMoved, kIsWritten, kIsRead, kPassesWritten, kStoreIsRead };

  static constexpr Lesson On(Feature feature) {
    return LessonOn(Topic::kProgramUses, static_cast<uint64_t>(feature));
  }
  static constexpr Lesson On(Fact fact, uint64_t subject, uint64_t detail = 0) {
    return LessonOn(Topic::kStoreMayBeEarly, subject << 8 | detail << 3 | static_cast<int>(fact));
  }

  // Whether every other thread that there has been happens before this one.
  bool IsAlone() const { return threads_.slots().size() == 1 && !Uses(Feature::kDetachedThreads); }

  void NoteOfSelf(Fact fact, uint64_t field);
  bool HoldsOfOthers(Fact fact, uint64_t field) const;

  Lessons& lessons_;
  const Threads& threads_;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_ATOMIC_GUESSES_H_
