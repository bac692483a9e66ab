#include "checker/machine/heap.h"

#include <algorithm>
#include <bit>
#include <ranges>
#include <utility>

#include "checker/abi/rules.h"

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

uint64_t Heap::OpenLane(uint64_t size, uint64_t alignment, uint64_t source) {
  // The spare byte keeps a pointer to the end of the block inside its place.
  const uint64_t room = std::max({size + 1, alignment, uint64_t{1} << kSmallestPlaceBits});
  const uint64_t size_class = std::bit_width(room - 1) - kSmallestPlaceBits;
  const uint64_t index = size_class << kSourceBits | source;
  Cursor& cursor = cursors_[index];
  if (cursor.step == 0) lanes_ever_used_.push_back(index);
  if (cursor.step != step_) cursor = {step_, lanes_[index].first_free};
  return index;
}

void Heap::Occupy(Address start, uint64_t size) {
  Block& block = journal_.Edit(BlockAt(start));
  block = {.size = static_cast<uint32_t>(size),
           .pointers = block.pointers,
           .allocated = 1,
           .ever_used = 1,
           .freed_in_this_step = 0,
           .allocator = 0};
  journal_.Edit(allocated_bytes_) += size + kOverhead;
}

Address Heap::Reuse(uint64_t size, uint64_t alignment, Step& step) {
  const uint64_t index = OpenLane(size, alignment, std::countr_zero(Environment::SizeBit(size)));
  const auto start_of = [&](uint32_t place) {
    return FirstPlace(index) + place * PlaceSize(index);
  };
  const auto is_free = [&](uint32_t place) { return !BlockAt(start_of(place)).allocated; };
  Lane& lane = journal_.Edit(lanes_[index]);
  auto free = std::views::iota(0U, lane.end) | std::views::filter(is_free);
  const size_t count = std::ranges::distance(free);
  const uint32_t choice = step.Choose(count + (count <= kMostFreeForNewPlace ? 1 : 0));
  const Address start = start_of(choice < count ? *std::next(free.begin(), choice) : lane.end);
  if (LaneOf(start) != index) return 0;
  if (choice < count) {
    step.Show({Event::Kind::kOperation, Operation::kReuseAddress, start});
  } else {
    journal_.Edit(fingerprint_) += FingerprintOfPair(index, ++lane.end);
  }
  Occupy(start, size);
  return start;
}

Address Heap::Allocate(uint64_t size, uint64_t alignment, uint64_t source) {
  const uint64_t index =
      OpenLane(size, alignment,
               kReusedSources + Scatter(source, 32) % ((1 << kSourceBits) - kReusedSources));
  Lane& lane = journal_.Edit(lanes_[index]);
  Cursor& cursor = cursors_[index];
  if (lane.end < std::min<uint64_t>(kPlacesBeforeReuse, kLaneSize / 2 / PlaceSize(index)))
    cursor.place = lane.end;

  for (;; ++cursor.place) {
    const Address start = FirstPlace(index) + cursor.place * PlaceSize(index);
    if (LaneOf(start) != index) return 0;
    Block& block = BlockAt(start);
    const bool usable = !block.freed_in_this_step && IsForgotten(start);
    if (cursor.place == lane.first_free && (usable || block.allocated)) ++lane.first_free;
    if (!usable) continue;
    Occupy(start, size);
    lane.end = std::max(lane.end, ++cursor.place);
    return start;
  }
}

void Heap::Free(Address start) {
  Block& block = journal_.Edit(BlockAt(start));
  journal_.Edit(allocated_bytes_) -= block.size + kOverhead;
  journal_.Edit(freed_sizes_) |= Environment::SizeBit(block.size);
  block.allocated = 0;
  block.freed_in_this_step = 1;
  freed_in_this_step_.push_back(start);
  const uint64_t index = LaneOf(start);
  const auto place = static_cast<uint32_t>((start - FirstPlace(index)) >> PlaceBits(index));
  if (place < lanes_[index].first_free) journal_.Edit(lanes_[index]).first_free = place;
}

bool Heap::IsForgotten(Address start) const {
  const Block& block = BlockAt(start);
  return !block.allocated && block.pointers == 0 && !pinned_(start, PlaceSize(LaneOf(start)));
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
