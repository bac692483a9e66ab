#include "checker/machine/memory.h"

#include <span>
#include <unordered_set>

namespace poolproof {

Memory::Memory(Lessons& lessons, Heap& heap, Clock& clock)
    : lessons_(lessons), heap_(heap), clock_(clock) {
  ReserveAt(kArenaStart, 2 * kArenaSize);  // Its shadow follows it.
  ReserveAt(kCellTable, kArenaSize / 8 * sizeof(Cell));
}

bool Memory::Revive(Word word, uint8_t bytes) {
  for (int byte = 0; byte < 8; ++byte) {
    if ((bytes >> byte & 1) == 0) continue;
    const Tag tag = CellOf(word).tags[byte];
    if (tag == kAbsent) return false;
    if (tag >= kDead) lessons_.Learn(tag & (kEnded - 1));
  }
  return true;
}

bool Memory::Exists(Address address, uint64_t size) {
  if (size > kArenaStart + kArenaSize - address) return false;
  const Address end = address + size;
  for (Word word = address & ~7; word < end; word += 8) {
    const Tags bytes =
        BytesBetween(std::max(address, word) - word, std::min<uint64_t>(end - word, 8));
    if (Any(bytes & (CellOf(word).tags == kAbsent))) return false;
  }
  return true;
}

bool Memory::End(Address address, uint64_t size, Accessor accessor) {
  if (!Exists(address, size)) return false;
  return ForEachWord(address, size, accessor,
                     [this](Word word, Tags bytes, Tag tag) __attribute__((always_inline)) {
                       Retag(word, bytes, tag | kEnded);
                       ShadowOf(word) |= MaskOf(bytes);
                       return true;
                     });
}

[[gnu::flatten]] void Memory::Copy(Address to, Address from, uint64_t size, Accessor accessor) {
  // The tags of bytes that an earlier step left dead, laid out like the words they go to.
  copied_tags_.resize(0);
  Tag* const inherited = copied_tags_.Grow(size + 16) + 8;
  bool inherits = false;
  if (InArena(from)) {
    ForEachWord(from, size, accessor + 16,
                [&](Word word, Tags bytes, Tag tag) __attribute__((always_inline)) {
                  const Tags tags = CellOf(word).tags;
                  const Tags dead = bytes & (tags >= kDead);
                  const Tags dead_tags = tags & dead & ~kEnded;
                  std::memcpy(inherited + static_cast<ptrdiff_t>(word - from), &dead_tags,
                              sizeof dead_tags);
                  inherits |= Any(dead);
                  if (Any(bytes & ~dead & (tags != tag))) Retag(word, bytes & ~dead, tag, kEnded);
                  return true;
                });
  }
  ForEachWord(
      to, size, accessor, [&](Word word, Tags bytes, Tag tag) __attribute__((always_inline)) {
        Retag(word, bytes, tag);
        if (inherits) {
          Tags dead_tags;
          std::memcpy(&dead_tags, inherited + static_cast<ptrdiff_t>(word - to), sizeof dead_tags);
          const Tags dead = bytes & (dead_tags != 0);
          CellOf(word).tags = (CellOf(word).tags & ~dead) | (dead_tags & dead);
        }
        return true;
      });
  std::memmove(reinterpret_cast<void*>(to), reinterpret_cast<const void*>(from), size);
  if (InArena(from)) {
    std::memmove(&ShadowOf(to), &ShadowOf(from), size);
  } else {
    std::memset(&ShadowOf(to), 0, size);
  }
}

void Memory::Create(Address address, uint64_t size, Accessor accessor, Fill fill) {
  const uint64_t shadow = fill == Fill::kSet ? 0 : UINT64_MAX;
  ForEachWord(address, size, accessor,
              [this, shadow](Word word, Tags bytes, Tag tag) __attribute__((always_inline)) {
                Retag(word, bytes, tag);
                ValueOf(word) = 0;  // Objects are aligned, so no other shares the word.
                ShadowOf(word) = shadow;
                return true;
              });
}

void Memory::Destroy(Address address, uint64_t size) {
  for (Word word = address; word < address + size; word += 8) {
    if (Any(CellOf(word).tags != kAbsent)) Edit(word).tags = Tags{};
  }
}

void Memory::Hide(Address address, uint64_t size) {
  ForEachWord(address, size, kKeepAlive, [this](Word word, Tags bytes, Tag) {
    Retag(word, bytes, kAbsent);
    return true;
  });
}

void Memory::Reveal(Address address, uint64_t size, Accessor accessor) {
  ForEachWord(address, size, accessor, [this](Word word, Tags bytes, Tag tag) {
    Retag(word, bytes, tag);
    ValueOf(word) &= ~MaskOf(bytes);
    ShadowOf(word) |= MaskOf(bytes);
    return true;
  });
}

Memory::Content Memory::ContentOf(uint64_t value, uint64_t shadow, Tags tags) {
  const Tags alive = (tags & ~kEnded) == kAlive;
  const uint8_t alive_bits = BitsOf(alive);
  if (alive_bits != 0xFF) {
    value &= MaskOf(alive);
    shadow &= MaskOf(alive);
  }
  return {value, uint64_t{alive_bits} << 8 | BitsOf(tags != kAbsent), shadow,
          BitsOf(tags == (kAlive | kEnded))};
}

Fingerprint Memory::ShareOf(Word word, const Content& content) {
  if (content.shape == 0) return 0;
  const Fingerprint share =
      FingerprintOfPair(word | content.shape << 48, Clock::Blur(content.live_value));
  if (content.live_shadow == 0) return share;
  // No word has an odd address.
  return share + FingerprintOfPair((word + 1) | content.ended << 48, content.live_shadow);
}

uint64_t Memory::LiveValue(Address address) {
  return ContentOf(ValueOf(address), 0, CellOf(address).tags).live_value;
}

void Memory::EndStep() {
  Change* kept = changes_.begin() + step_start_;
  for (const Change& change : std::span(kept, changes_.end())) {
    Tags& tags = CellOf(change.word).tags;
    tags += (tags & kDeadInThisStep);  // Which doubles that bit into kDead.
    const uint64_t value = ValueOf(change.word);
    const uint64_t shadow = ShadowOf(change.word);
    const bool rewritten = value != change.value || shadow != change.shadow;
    const bool retagged = Any(tags != change.tags);
    if (!retagged && (!rewritten || !Any(tags != kAbsent))) continue;

    const Content before = ContentOf(change.value, change.shadow, change.tags);
    const Content after = ContentOf(value, shadow, tags);
    if (before != after) {
      fingerprint_ += ShareOf(change.word, after) - ShareOf(change.word, before);
      Replace(change.word, before.live_value, after.live_value);
    }
    *kept++ = change;
  }
  changes_.resize(kept - changes_.begin());
}

bool Memory::PointsTo(Address start, uint64_t size, uint32_t count) {
  const auto points = [&](uint64_t value) { return Untagged(value) - start < size; };
  const auto is_live = [](Tags tags) {
    return !Any(BytesBetween(0, 6) & ((tags == kAbsent) | (tags >= kDeadInThisStep)));
  };
  for (const Change& change : std::span(changes_.begin() + step_start_, changes_.end())) {
    if (points(change.value) && is_live(change.tags)) --count;
    if (!points(ValueOf(change.word))) continue;
    Tags& tags = CellOf(change.word).tags;
    if (is_live(tags)) return true;
    tags += (tags & kDeadInThisStep);
  }
  return count > 0;
}

Fingerprint Memory::RecomputeFingerprint() const {
  std::unordered_set<Word> words;
  Fingerprint sum = 0;
  for (const Change& change : changes_) {
    const Word word = change.word;
    if (!words.insert(word).second) continue;
    sum += ShareOf(word, ContentOf(ValueOf(word), ShadowOf(word), CellOf(word).tags));
  }
  return sum;
}

void Memory::RollBack(const Mark& mark) {
  for (size_t index = changes_.size(); index-- > mark.changes;) {
    const Change& change = changes_[index];
    CellOf(change.word).tags = change.tags;
    ValueOf(change.word) = change.value;
    ShadowOf(change.word) = change.shadow;
  }
  changes_.resize(mark.changes);
  fingerprint_ = mark.fingerprint;
}

}  // namespace poolproof
