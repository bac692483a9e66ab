#include "checker/machine/atomic_guesses.h"

#include <bit>

namespace poolproof {
namespace {

constexpr uint32_t kSlotBits = std::bit_width(kSlotCount - 1);

}  // namespace

void AtomicGuesses::NoteUse(Address address, MemoryOrder order, Use use) {
  if (IsAlone()) return;
  const uint64_t field = Heap::FieldOf(address);
  if (order == MemoryOrder::kSequential) {
    Note(Feature::kSeqCst);
  } else {
    lessons_.Learn(LessonOn(Topic::kAtomicHasWeakOrder, field));
  }
  // Counts tell no thread anything, as long as nothing else uses their atomic.
  if (use != Use::kCount && HasWeakOrder(address)) Note(Feature::kWeakOrders);
  if (use == Use::kLoad || use == Use::kStore) {
    lessons_.Learn(LessonOn(Topic::kAtomicIsLoadedOrStored, field));
  }
  if (use == Use::kLoad) lessons_.Learn(LessonOn(Topic::kAtomicIsLoadedOrStored, ~field));

  if (!Uses(Feature::kEarlyStores)) return;
  if (use != Use::kLoad && lessons_.Knows(On(Fact::kIsPassed, field))) {
    NoteOfSelf(Fact::kIsWritten, field);
  }
  if (!lessons_.Knows(On(Fact::kIsMoved, field))) return;
  // Which write a count reads matters only if some write is not a count.
  const Lesson is_overwritten = On(Fact::kIsMoved, field, 1);
  if (use == Use::kStore || use == Use::kUpdate) lessons_.Learn(is_overwritten);
  if (use != Use::kStore && (use != Use::kCount || lessons_.Knows(is_overwritten))) {
    NoteOfSelf(Fact::kIsRead, field);
  }
}

void AtomicGuesses::NoteFence(MemoryOrder order) {
  Note(Feature::kFences);
  if (order == MemoryOrder::kSequential && !IsAlone()) Note(Feature::kSeqCst);
}

bool AtomicGuesses::HasWeakOrder(Address address) const {
  return lessons_.Knows(LessonOn(Topic::kAtomicHasWeakOrder, Heap::FieldOf(address)));
}

bool AtomicGuesses::IsLoaded(Address address) const {
  return lessons_.Knows(LessonOn(Topic::kAtomicIsLoadedOrStored, ~Heap::FieldOf(address)));
}

bool AtomicGuesses::KeepsHistory(Address address) const {
  return (MixesOrders() || HasWeakOrder(address)) &&
         lessons_.Knows(LessonOn(Topic::kAtomicIsLoadedOrStored, Heap::FieldOf(address)));
}

// Each fact is looked for only once the one before it is known, so that few are ever learned.
bool AtomicGuesses::MayCause(uint32_t id, Address loaded) {
  if (threads_.slots().size() == 1) return false;
  const uint64_t field = Heap::FieldOf(loaded);
  Note(Feature::kEarlyStores);
  lessons_.Learn(On(Fact::kIsPassed, field));
  if (!HoldsOfOthers(Fact::kIsWritten, field)) return false;
  lessons_.Learn(On(Fact::kPassesWritten, id));
  return lessons_.Knows(On(Fact::kStoreIsRead, id));
}

void AtomicGuesses::NoteMovableStore(uint32_t id, Address address) {
  if (!lessons_.Knows(On(Fact::kPassesWritten, id))) return;
  const uint64_t field = Heap::FieldOf(address);
  lessons_.Learn(On(Fact::kIsMoved, field));
  if (HoldsOfOthers(Fact::kIsRead, field)) lessons_.Learn(On(Fact::kStoreIsRead, id));
}

// A lesson for each bit of the slot: two slots differ in some bit, and more lessons never make a
// fact false. A thread that takes over a detached one's slot does not follow it, so it is another.
void AtomicGuesses::NoteOfSelf(Fact fact, uint64_t field) {
  for (uint32_t bit = 0; bit < kSlotBits; ++bit) {
    const uint32_t detail = 2 * bit + (threads_.self() >> bit & 1);
    lessons_.Learn(On(fact, field, detail));
    if (Uses(Feature::kDetachedThreads)) lessons_.Learn(On(fact, field, detail ^ 1));
  }
}

bool AtomicGuesses::HoldsOfOthers(Fact fact, uint64_t field) const {
  for (uint32_t bit = 0; bit < kSlotBits; ++bit) {
    if (lessons_.Knows(On(fact, field, 2 * bit + (~threads_.self() >> bit & 1)))) return true;
  }
  return false;
}

}  // namespace poolproof
