#include "checker/machine/heap.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "checker/machine/fingerprint.h"

namespace poolproof {

Heap::Heap(Journal& journal, Pinned pinned) : journal_(journal), pinned_(std::move(pinned)) {
  static_assert(sizeof(Block) <= 1 << kSmallestPlaceBits);
  ReserveAt(kBlockTable, kLaneCount * kLaneSize);
}

// Lanes start at different offsets in a page, or they would all compete for one cache set.
Address Heap::FirstPlace(uint64_t lane) {
  return kHeapStart + lane * kLaneSize + (Scatter(lane, 12) & ~(PlaceSize(lane) - 1));
}

uint64_t Heap::FieldOf(Address address) {
  if (!Contains(address)) return address;
  return (address & ~(kLaneSize - 1)) + (address - StartOf(address));
}

Address Heap::Allocate(uint64_t size, uint64_t alignment, uint64_t source) {
  // The spare byte keeps a pointer to the end of the block inside its place.
  const uint64_t room = std::max({size + 1, alignment, uint64_t{1} << kSmallestPlaceBits});
  const uint64_t size_class = std::bit_width(room - 1) - kSmallestPlaceBits;
  const uint64_t index = size_class << kSourceBits | Scatter(source, kSourceBits);
  Lane& lane = journal_.Edit(lanes_[index]);
  Cursor& cursor = cursors_[index];
  if (cursor.step == 0) lanes_ever_used_.push_back(index);
  if (cursor.step != step_) cursor = {step_, lane.first_free};
  if (lane.end < std::min<uint64_t>(kPlacesBeforeReuse, kLaneSize / 2 / PlaceSize(index)))
    cursor.place = lane.end;

  for (;; ++cursor.place) {
    const Address start = FirstPlace(index) + cursor.place * PlaceSize(index);
    if (LaneOf(start) != index) return 0;
    Block& block = BlockAt(start);
    const bool usable = !block.allocated && !block.freed_in_this_step && block.pointers == 0 &&
                        !pinned_(start, PlaceSize(index));
    if (cursor.place == lane.first_free && (usable || block.allocated)) ++lane.first_free;
    if (!usable) continue;
    journal_.Edit(block) = {.size = static_cast<uint32_t>(size),
                            .pointers = 0,
                            .allocated = 1,
                            .ever_used = 1,
                            .freed_in_this_step = 0};
    journal_.Edit(allocated_bytes_) += size + kOverhead;
    lane.end = std::max(lane.end, ++cursor.place);
    return start;
  }
}

void Heap::Free(Address start) {
  Block& block = journal_.Edit(BlockAt(start));
  journal_.Edit(allocated_bytes_) -= block.size + kOverhead;
  block.allocated = 0;
  block.freed_in_this_step = 1;
  freed_in_this_step_.push_back(start);
  const uint64_t index = LaneOf(start);
  const auto place = static_cast<uint32_t>((start - FirstPlace(index)) >> PlaceBits(index));
  if (place < lanes_[index].first_free) journal_.Edit(lanes_[index]).first_free = place;
}

void Heap::BeginStep() {
  ++step_;
  freed_in_this_step_.resize(0);
}

void Heap::EndStep() {
  for (const Address start : freed_in_this_step_) BlockAt(start).freed_in_this_step = 0;
}

std::vector<Address> Heap::AllocatedBlocks() const {
  std::vector<Address> blocks;
  for (const uint32_t index : lanes_ever_used_) {
    for (uint64_t place = 0; place < lanes_[index].end; ++place) {
      const Address start = FirstPlace(index) + place * PlaceSize(index);
      if (BlockAt(start).allocated) blocks.push_back(start);
    }
  }
  std::ranges::sort(blocks);
  return blocks;
}

}  // namespace poolproof
