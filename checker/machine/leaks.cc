#include "checker/machine/leaks.h"

#include <algorithm>
#include <cstring>
#include <span>

#include "checker/abi/hooks.h"

namespace poolproof {
namespace {

class Tracer {
 public:
  explicit Tracer(Vm& vm)
      : memory_(vm.memory), blocks_(vm.heap.AllocatedBlocks()), reached_(blocks_.size()) {}

  bool done() const { return reached_count_ == blocks_.size(); }

  // Returns whether `value` led to a block not reached before. A tag may be in the high 16 bits, in
  // the low 16 with the address above them, or in the bits that alignment leaves free.
  bool Follow(uint64_t value) { return Reach(Untagged(value)) || Reach(value >> 16); }

  void AddRange(Address start, uint64_t size) { ranges_.push_back({start, start + size}); }

  // A dead pointer is followed late, as doing so is a use that keeps it in later fingerprints.
  // One in a packed field comes last, as looking for those takes eight times as long.
  void Trace() {
    for (size_t aligned = 0, packed = 0; !done();) {
      if (aligned < ranges_.size()) {
        ScanWords(ranges_[aligned++]);
      } else if (!doubtful_.empty()) {
        const Address holder = doubtful_.back();
        doubtful_.pop_back();
        if (Follow(ValueAt(holder))) memory_.Read(holder, 8, kKeepAlive);
      } else if (packed < ranges_.size()) {
        ScanBytes(ranges_[packed++]);
      } else {
        return;
      }
    }
  }

  std::vector<Address> Unreached() const {
    std::vector<Address> unreached;
    for (size_t index = 0; index < blocks_.size(); ++index) {
      if (!reached_[index]) unreached.push_back(blocks_[index]);
    }
    return unreached;
  }

 private:
  struct Range {
    Address start;
    Address end;
  };

  static uint64_t ValueAt(Address holder) {
    uint64_t value = 0;
    std::memcpy(&value, reinterpret_cast<const void*>(holder), sizeof value);
    return value;
  }

  static bool MayPoint(Address holder) {
    const uint64_t value = ValueAt(holder);
    return (Heap::Contains(Untagged(value)) || Heap::Contains(value >> 16)) &&
           Memory::Exists(holder, 8);
  }

  bool Reach(Address pointer) {
    if (!Heap::Contains(pointer)) return false;
    const auto block = std::ranges::lower_bound(blocks_, Heap::StartOf(pointer));
    if (block == blocks_.end() || *block != Heap::StartOf(pointer)) return false;
    if (reached_[block - blocks_.begin()]) return false;
    reached_[block - blocks_.begin()] = true;
    ++reached_count_;
    AddRange(*block, Heap::BlockAt(*block).size);
    return true;
  }

  void ScanWords(Range range) {
    for (Address word = range.start; word + 8 <= range.end; word += 8) {
      if (!MayPoint(word)) continue;
      if (Memory::LiveValue(word) == ValueAt(word)) {
        Follow(ValueAt(word));
      } else {
        doubtful_.push_back(word);
      }
    }
  }

  void ScanBytes(Range range) {
    for (Address holder = range.start; holder + 8 <= range.end; ++holder) {
      if (holder % 8 != 0 && MayPoint(holder)) doubtful_.push_back(holder);
    }
  }

  Memory& memory_;
  const std::vector<Address> blocks_;
  std::vector<bool> reached_;
  size_t reached_count_ = 0;
  std::vector<Range> ranges_;
  std::vector<Address> doubtful_;  // Where a pointer lies that may be dead.
};

}  // namespace

std::vector<Address> FindLeaks(Vm& vm) {
  Tracer tracer(vm);
  if (tracer.done()) return {};
  for (const Variable& global :
       std::span(poolproof_program.globals, poolproof_program.global_count)) {
    tracer.AddRange(global.address, global.size);
  }
  for (const Slot slot : vm.threads.slots()) {
    for (const uint64_t value : vm.threads.RegistersOf(slot)) tracer.Follow(value);
    if (vm.threads[slot].ended) continue;
    const Address stack = Threads::StackOf(slot);
    tracer.AddRange(stack, vm.threads[slot].stack_top - stack);
    for (const LocalPlaces::Local& local : vm.locals.Of(slot)) {
      tracer.AddRange(local.address, local.size);
    }
  }
  tracer.Trace();
  return tracer.Unreached();
}

}  // namespace poolproof
