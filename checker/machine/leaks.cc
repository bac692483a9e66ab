#include "checker/machine/leaks.h"

#include <algorithm>
#include <span>

#include "checker/abi/hooks.h"

namespace poolproof {
namespace {

class Tracer {
 public:
  explicit Tracer(Vm& vm)
      : memory_(vm.memory), blocks_(vm.heap.AllocatedBlocks()), reached_(blocks_.size()) {}

  bool done() const { return reached_count_ == blocks_.size(); }

  // Returns whether `pointer` led to a block not reached before.
  bool Follow(Address pointer) {
    if (!Heap::Contains(pointer)) return false;
    const auto block = std::ranges::lower_bound(blocks_, Heap::StartOf(pointer));
    if (block == blocks_.end() || *block != Heap::StartOf(pointer)) return false;
    if (reached_[block - blocks_.begin()]) return false;
    reached_[block - blocks_.begin()] = true;
    ++reached_count_;
    AddRange(*block, Heap::BlockAt(*block).size);
    return true;
  }

  void AddRange(Address start, uint64_t size) { ranges_.push_back({start, start + size}); }

  // A dead pointer is followed last, as doing so is a use that keeps it in later fingerprints.
  void Trace() {
    while (!done() && !(ranges_.empty() && dead_words_.empty())) {
      if (ranges_.empty()) {
        const Address word = dead_words_.back();
        dead_words_.pop_back();
        if (Follow(ValueAt(word))) memory_.Read(word, 8, kKeepAlive);
        continue;
      }
      const Range range = ranges_.back();
      ranges_.pop_back();
      for (Address word = range.start; word + 8 <= range.end; word += 8) {
        if (!Heap::Contains(ValueAt(word)) || !Memory::Exists(word, 8)) continue;
        if (Memory::LiveValue(word) == ValueAt(word)) {
          Follow(ValueAt(word));
        } else {
          dead_words_.push_back(word);
        }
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

  static Address ValueAt(Address word) { return *reinterpret_cast<const Address*>(word); }

  Memory& memory_;
  const std::vector<Address> blocks_;
  std::vector<bool> reached_;
  size_t reached_count_ = 0;
  std::vector<Range> ranges_;
  std::vector<Address> dead_words_;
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
  }
  tracer.Trace();
  return tracer.Unreached();
}

}  // namespace poolproof
