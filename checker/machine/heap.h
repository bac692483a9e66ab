// Decides where the program's blocks go.
//
// Two schedules meet in one state only if they put their blocks at the same addresses. So the heap
// is split into lanes, each for one size of block from one source, and a block takes the lowest
// free place in its lane. A place is not used again while anything points to it, so a dangling
// pointer never becomes valid. Only the lanes that Reuse draws on are different.

#ifndef POOLPROOF_CHECKER_MACHINE_HEAP_H_
#define POOLPROOF_CHECKER_MACHINE_HEAP_H_

#include <cstdint>
#include <functional>
#include <vector>

#include "checker/abi/layout.h"
#include "checker/machine/fingerprint.h"
#include "checker/machine/journal.h"
#include "checker/machine/step.h"

namespace poolproof {

class Heap {
 public:
  static constexpr uint64_t kMaxBlockSize = (uint64_t{1} << 28) - 1;

  struct Block {
    uint32_t size;
    uint32_t pointers;  // Those in the state at the start of this step.
    uint32_t allocated : 1;
    uint32_t ever_used : 1;
    uint32_t freed_in_this_step : 1;
    uint32_t allocator : 2;  // A kernel::Allocator.
  };

  // Whether a range is pointed to from somewhere that Block::pointers does not count.
  using Pinned = std::function<bool(Address start, uint64_t size)>;

  Heap(Journal& journal, Pinned pinned);

  static bool Contains(Address address) { return address - kHeapStart < kLaneCount * kLaneSize; }

  // The first byte of the place that holds `address`, and what is known of that place.
  static Address StartOf(Address address) { return address & ~(PlaceSize(LaneOf(address)) - 1); }
  static Block& BlockAt(Address address);

  // The same for the addresses of one field in all the blocks of a lane.
  static uint64_t FieldOf(Address address);

  // Returns 0 if the lane is full. `source` is any number that tells allocators apart.
  Address Allocate(uint64_t size, uint64_t alignment, uint64_t source);
  // Lets `step` choose among the places that blocks of this SizeBit have left, and a new one.
  Address Reuse(uint64_t size, uint64_t alignment, Step& step);
  void Free(Address start);

  // Whether the block is free, and nothing pointed to it when the last step ended.
  bool IsForgotten(Address start) const;

  void CountPointer(Address address, int change) {
    journal_.Edit(BlockAt(address).pointers) += change;
  }

  void BeginStep();
  void EndStep();

  uint64_t allocated_bytes() const { return allocated_bytes_; }
  uint64_t freed_sizes() const { return freed_sizes_; }  // As SizeBits.
  Fingerprint fingerprint() const { return fingerprint_; }
  std::vector<Address> AllocatedBlocks() const;

 private:
  static constexpr int kSmallestPlaceBits = 4;
  static constexpr int kLaneBits = 28;
  static constexpr int kSourceBits = 10;
  static constexpr uint64_t kLaneSize = uint64_t{1} << kLaneBits;
  static constexpr uint64_t kLaneCount = (kLaneBits - kSmallestPlaceBits + 1) << kSourceBits;
  static constexpr Address kBlockTable = Address{1} << 43;

  struct Lane {
    uint32_t first_free;  // No place before it is free.
    uint32_t end;         // No place from here on has been used.
  };
  // No place becomes usable during a step, so each search goes on from where the last one ended.
  struct Cursor {
    uint64_t step;
    uint32_t place;
  };

  // Taking a freed place makes the address depend on whether the free came first. Never taking one
  // would give a loop no end of states.
  static constexpr uint32_t kPlacesBeforeReuse = 16;

  // The first sources are for Reuse, which offers a new place only while few are free.
  static constexpr uint64_t kReusedSources = 64;
  static constexpr size_t kMostFreeForNewPlace = 2;

  // Counted with each block, so that many small ones reach a limit before they exhaust memory.
  static constexpr uint64_t kOverhead = 64;

  static uint64_t LaneOf(Address address) { return (address - kHeapStart) >> kLaneBits; }
  static int PlaceBits(uint64_t lane) {
    return static_cast<int>(lane >> kSourceBits) + kSmallestPlaceBits;
  }
  static uint64_t PlaceSize(uint64_t lane) { return uint64_t{1} << PlaceBits(lane); }
  static Address FirstPlace(uint64_t lane);
  uint64_t OpenLane(uint64_t size, uint64_t alignment, uint64_t source);
  void Occupy(Address start, uint64_t size);

  Journal& journal_;
  Pinned pinned_;
  Lane* const lanes_ = Reserve<Lane>(kLaneCount);
  Cursor* const cursors_ = Reserve<Cursor>(kLaneCount);
  PagedVector<uint32_t> lanes_ever_used_;
  PagedVector<Address> freed_in_this_step_;
  uint64_t step_ = 1;
  uint64_t allocated_bytes_ = 0;
  uint64_t freed_sizes_ = 0;
  Fingerprint fingerprint_ = 0;  // Of how many places Reuse has in each lane.
};

inline Heap::Block& Heap::BlockAt(Address address) {
  const uint64_t lane = LaneOf(address);
  const uint64_t place = (address & (kLaneSize - 1)) >> PlaceBits(lane);
  return reinterpret_cast<Block*>(kBlockTable + lane * kLaneSize)[place];
}

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_HEAP_H_
