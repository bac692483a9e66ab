// The program's memory: which bytes exist, which are set, which matter, and their fingerprint.
//
// Each access is guessed to be the last use of the bytes it touches, and marks them dead. Dead
// bytes keep their values but stay out of the fingerprint, so states that differ only in leftovers
// are one state. Using a byte that an earlier step left dead teaches that the access which marked
// it is not a last use. Copying is no use: the copy is dead for the same reason.
//
// A bit is unset until it is written, and a copy of it is unset too. A destructor *ends* its
// object's bytes, which are then unset, and stay ended until they are written. Both facts belong to
// a byte's value: they are in the fingerprint while it is alive.

#ifndef POOLPROOF_CHECKER_MACHINE_MEMORY_H_
#define POOLPROOF_CHECKER_MACHINE_MEMORY_H_

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "checker/abi/layout.h"
#include "checker/machine/clock.h"
#include "checker/machine/fingerprint.h"
#include "checker/machine/heap.h"
#include "checker/machine/lessons.h"
#include "checker/machine/local_places.h"
#include "checker/machine/pages.h"

namespace poolproof {

// An access in its calling context. Lessons about dead bytes are about these.
using Accessor = uint64_t;
constexpr Accessor AccessorOf(Site site, uint32_t context) {
  return uint64_t{site} << 37 | uint64_t{context} << 5;
}
// Leaves the bytes alive.
inline constexpr Accessor kKeepAlive = UINT64_MAX;

class Memory {
 public:
  struct Mark {
    size_t changes;
    Fingerprint fingerprint;
  };

  Memory(Lessons& lessons, Heap& heap, Clock& clock);

  // Each returns false if some byte does not exist. The caller then does the access itself.
  // A write makes the bytes set.
  [[gnu::always_inline]] bool Read(Address address, uint64_t size, Accessor accessor) {
    return ForEachWord(address, size, accessor,
                       [this](Word word, Tags bytes, Tag tag)
                           __attribute__((always_inline)) { return ReadWord(word, bytes, tag); });
  }
  [[gnu::always_inline]] bool Write(Address address, uint64_t size, Accessor accessor) {
    return ForEachWord(address, size, accessor,
                       [this](Word word, Tags bytes, Tag tag) __attribute__((always_inline)) {
                         if (Any(bytes & (CellOf(word).tags == kAbsent))) return false;
                         Retag(word, bytes, tag);
                         if (ShadowOf(word) != 0) ShadowOf(word) &= ~MaskOf(bytes);
                         return true;
                       });
  }
  bool End(Address address, uint64_t size, Accessor accessor);

  // Follows a Write of up to 8 bytes, if some of the bits written are unset.
  static void Unset(Address address, uint64_t shadow) { ShadowOf(address) |= shadow; }

  // The unset bits of up to 8 bytes. Like their value, this may be used only after a Read.
  static uint64_t Shadow(Address address, uint64_t size) {
    return ShadowOf(address) & UINT64_MAX >> (64 - 8 * size);
  }
  static bool HasEnded(Address address) {
    return (CellOf(address & ~7).tags[address % 8] & kEnded) != 0;
  }

  // Moves the bytes too. Both ranges must exist.
  void Copy(Address to, Address from, uint64_t size, Accessor accessor);

  // An object begins, filled with zeros that are set or unset, or its storage goes.
  enum class Fill { kSet, kUnset };
  void Create(Address address, uint64_t size, Accessor accessor, Fill fill = Fill::kSet);
  void Destroy(Address address, uint64_t size);
  // Part of an object ceases to exist, or comes back unset.
  void Hide(Address address, uint64_t size);
  void Reveal(Address address, uint64_t size, Accessor accessor);

  static bool Exists(Address address) { return CellOf(address & ~7).tags[address % 8] != kAbsent; }
  static bool Exists(Address address, uint64_t size);

  // The aligned word at `address`, without the bytes that are dead or do not exist.
  static uint64_t LiveValue(Address address);

  void BeginStep() {
    ++step_;
    step_start_ = changes_.size();
  }
  void EndStep();
  size_t changes_in_step() const { return changes_.size() - step_start_; }

  uint64_t step() const { return step_; }

  // Whether a live word points into the range, given that `count` did at the start of this step.
  // A dead one that does is then as dead as if the step had ended, so using it teaches a lesson.
  bool PointsTo(Address start, uint64_t size, uint32_t count);

  // Keeps track of pointers and instants as the value at `place` changes.
  void Replace(uint64_t place, uint64_t old_value, uint64_t new_value) {
    if (old_value == new_value) return;
    LocalPlaces::Replace(place, old_value, new_value);
    if (Heap::Contains(Untagged(old_value))) heap_.CountPointer(Untagged(old_value), -1);
    if (Heap::Contains(Untagged(new_value))) heap_.CountPointer(Untagged(new_value), +1);
    if (Clock::IsInstant(old_value)) clock_.Drop(place);
    if (Clock::IsInstant(new_value)) clock_.Hold(place, static_cast<int64_t>(new_value));
  }

  Fingerprint fingerprint() const { return fingerprint_; }
  Fingerprint RecomputeFingerprint() const;  // Slowly, from the bytes.
  Mark mark() const { return {changes_.size(), fingerprint_}; }
  void RollBack(const Mark& mark);

 private:
  using Word = Address;  // Of an aligned word.
  using UnalignedWord [[gnu::aligned(1), gnu::may_alias]] = uint64_t;

  // A byte is absent, alive, or dead with the lesson that would bring it to life. One that
  // exists may have kEnded as well.
  using Tag = int32_t;
  static constexpr Tag kAbsent = 0;
  static constexpr Tag kAlive = 1;
  static constexpr Tag kEnded = 1 << kLessonBits;
  static constexpr Tag kDeadInThisStep = 2 << kLessonBits;
  static constexpr Tag kDead = 4 << kLessonBits;

  // One per byte of a word. A set of bytes is -1 for each member.
  using Tags [[gnu::vector_size(8 * sizeof(Tag)), gnu::aligned(8)]] = Tag;
  using Flags = bool __attribute__((ext_vector_type(8)));

  struct Cell {
    Tags tags;
    uint64_t saved_in_step;
  };
  struct Change {
    Tags tags;
    Word word;
    uint64_t value;
    uint64_t shadow;
  };
  // What a word adds to the state.
  struct Content {
    bool operator==(const Content&) const = default;

    uint64_t live_value;
    uint64_t shape;  // Which bytes are alive, and which exist.
    uint64_t live_shadow;
    uint64_t ended;  // Which live bytes are.
  };

  static constexpr Address kCellTable = Address{1} << 45;

  static Cell& CellOf(Word word) {
    return reinterpret_cast<Cell*>(kCellTable)[(word - kArenaStart) / 8];
  }
  static uint64_t& ValueOf(Word word) { return *reinterpret_cast<uint64_t*>(word); }
  static UnalignedWord& ShadowOf(Address address) {
    return *reinterpret_cast<UnalignedWord*>(address + kArenaSize);
  }
  static uint64_t MaskOf(Tags bytes) {
    using Bytes [[gnu::vector_size(8)]] = int8_t;
    return __builtin_bit_cast(uint64_t, __builtin_convertvector(bytes, Bytes));
  }
  static uint8_t BitsOf(Tags bytes) {
    return __builtin_bit_cast(uint8_t, __builtin_convertvector(bytes < 0, Flags));
  }
  static bool Any(Tags bytes) { return BitsOf(bytes) != 0; }
  static Tags BytesBetween(uint64_t first, uint64_t end) {
    constexpr Tags kIndex = {0, 1, 2, 3, 4, 5, 6, 7};
    return (kIndex >= static_cast<Tag>(first)) & (kIndex < static_cast<Tag>(end));
  }
  static Content ContentOf(uint64_t value, uint64_t shadow, Tags tags);
  static Fingerprint ShareOf(Word word, const Content& content);

  // The first words of a large access each have a lesson of their own: they are different fields.
  [[gnu::always_inline]] Tag TagFor(Accessor accessor, uint64_t word_index) const {
    if (accessor == kKeepAlive) return kAlive;
    const Lesson lesson =
        LessonOn(Topic::kValueIsReadLater, accessor + std::min<uint64_t>(word_index, 15));
    return lessons_.Knows(lesson) ? kAlive : kDeadInThisStep | static_cast<Tag>(lesson);
  }

  template <typename Visit>
  [[gnu::always_inline]] bool ForEachWord(Address address, uint64_t size, Accessor accessor,
                                          Visit visit) {
    uint64_t first = address % 8;
    if (first + size <= 8) [[likely]] {
      return visit(address - first, BytesBetween(first, first + size), TagFor(accessor, 0));
    }
    const Address end = address + size;
    for (Word word = address - first, index = 0; word < end; word += 8, ++index, first = 0) {
      const Tags bytes = BytesBetween(first, std::min<uint64_t>(end - word, 8));
      if (!visit(word, bytes, TagFor(accessor, index))) return false;
    }
    return true;
  }

  [[gnu::always_inline]] bool ReadWord(Word word, Tags bytes, Tag tag) {
    const Tags tags = CellOf(word).tags;
    if (!Any(bytes & (tags != tag))) return true;
    if (Any(bytes & ((tags == kAbsent) | (tags >= kDead)))) [[unlikely]] {
      if (!Revive(word, BitsOf(bytes))) return false;
    }
    Retag(word, bytes, tag, /*kept=*/kEnded);
    return true;
  }

  [[gnu::always_inline]] void Retag(Word word, Tags bytes, Tag tag, Tag kept = 0) {
    Cell& cell = Edit(word);
    cell.tags = (cell.tags & (~bytes | kept)) | (tag & bytes);
  }

  [[gnu::always_inline]] Cell& Edit(Word word) {
    Cell& cell = CellOf(word);
    if (cell.saved_in_step != step_) {
      cell.saved_in_step = step_;
      changes_.push_back({cell.tags, word, ValueOf(word), ShadowOf(word)});
    }
    return cell;
  }

  // Learns why the given bytes should not have been dead. False if one does not exist.
  bool Revive(Word word, uint8_t bytes);

  Lessons& lessons_;
  Heap& heap_;
  Clock& clock_;
  PagedVector<Change> changes_;
  PagedVector<Tag> copied_tags_;
  uint64_t step_ = 1;
  size_t step_start_ = 0;
  Fingerprint fingerprint_ = 0;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_MEMORY_H_
