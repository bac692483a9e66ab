#include "checker/machine/local_places.h"

#include <algorithm>
#include <bit>

#include "checker/abi/hooks.h"
#include "checker/machine/local_reuse.h"
#include "checker/machine/vm.h"

namespace poolproof {

void LocalPlaces::Count(uint64_t holder, Address target, int change) {
  Vm& vm = Vm::Get();
  Place& place = vm.locals.PlaceAt(target);
  vm.journal.Edit(InArena(holder) ? place.in_memory : place.in_frames) += change;
}

Address LocalPlaces::Begin(Site variable, uint64_t size, uint64_t alignment) {
  static_assert(PlaceSize(kLanesOfThread - 1) == kLargestPlace);
  End(variable);
  const Slot self = vm_.threads.self();
  const uint64_t room = std::max({size + kRedZone, alignment, uint64_t{1} << kSmallestPlaceBits});
  const uint64_t size_class = std::bit_width(room - 1) - kSmallestPlaceBits;
  const bool reuses =
      (vm_.rules.environment.reused_sizes & kSizeOfLocals) != 0 || vm_.rules.format == 1;
  const uint64_t source = reuses ? 0 : variable % (1 << kSourceBits);
  const uint64_t lane = self * kLanesOfThread + (size_class << kSourceBits) + source;
  const uint64_t stride = PlaceSize(lane);

  // Lanes start at different offsets in a page, or they would all compete for one cache set.
  const Address first = kPlacesStart + (lane << kLaneBits) + (Scatter(lane, 12) & ~(stride - 1));
  Address address = first + stride * vm_.journal.Edit(alive_in_lane_[lane])++;
  for (; Memory::Exists(address) || (!reuses && IsPointedTo(address, stride)); address += stride) {
    Dependencies::Add(vm_.dependencies.sizes_allocated_again, kSizeOfLocals);
  }
  if (LaneOf(address) != lane || counts_[self] == kMaxLocals) {
    vm_.threads.Fail({Verdict::kIncomplete, "a thread has too many variables that are pointed to"});
  }

  vm_.journal.Edit(ListOf(self)[vm_.journal.Edit(counts_[self])++]) = {
      poolproof_frame, address, static_cast<uint32_t>(size), variable};
  vm_.journal.Edit(fingerprint_) += FingerprintOfPair(address, variable);
  vm_.CreateObject(address, size, variable);
  return address;
}

void LocalPlaces::End(Site variable) {
  const std::span<const Local> alive = Of(vm_.threads.self());
  for (uint32_t index = alive.size(); index > 0 && alive[index - 1].frame == poolproof_frame;
       --index) {
    if (alive[index - 1].variable == variable) return Remove(index - 1);
  }
}

void LocalPlaces::EndFrame() {
  const std::span<const Local> alive = Of(vm_.threads.self());
  for (uint32_t index = alive.size(); index > 0 && alive[index - 1].frame == poolproof_frame;
       --index) {
    Remove(index - 1);
  }
}

void LocalPlaces::EndThread() {
  for (uint32_t index = counts_[vm_.threads.self()]; index-- > 0;) Remove(index);
}

void LocalPlaces::Remove(uint32_t index) {
  Local* const list = ListOf(vm_.threads.self());
  const Local local = list[index];
  vm_.DestroyObject(local.address, local.size);
  PlaceAt(local.address).ended_in_step = vm_.memory.step();
  --vm_.journal.Edit(alive_in_lane_[LaneOf(local.address)]);
  vm_.journal.Edit(fingerprint_) -= FingerprintOfPair(local.address, local.variable);
  const uint32_t count = --vm_.journal.Edit(counts_[vm_.threads.self()]);
  for (; index < count; ++index) vm_.journal.Edit(list[index]) = list[index + 1];
}

bool LocalPlaces::IsPointedTo(Address start, uint64_t size) {
  if (!vm_.atomics.histories.empty() && vm_.atomics.histories.PointsInto(start, size)) return true;
  const Place& place = PlaceAt(start);
  // A step can only make a pointer from another, or from a variable that is alive.
  if (place.in_memory == 0 && place.in_frames == 0 && place.ended_in_step != vm_.memory.step()) {
    return false;
  }
  return ThreadsPointTo(start, size) || vm_.memory.PointsTo(start, size, place.in_memory);
}

bool LocalPlaces::ThreadsPointTo(Address start, uint64_t size) const {
  const auto points = [&](uint64_t value) { return Untagged(value) - start < size; };
  return std::ranges::any_of(vm_.threads.slots(), [&](Slot slot) {
    const Thread& thread = vm_.threads[slot];
    const bool runs = slot == vm_.threads.self();
    if (thread.ended) return points(thread.result);
    if (!runs && points(thread.pending.object)) return true;
    const Frame* frame = runs ? poolproof_frame : thread.frame;
    for (; frame->caller != nullptr; frame = frame->caller) {
      if (std::any_of(frame->values(), frame->values() + frame->value_count, points)) return true;
    }
    return false;
  });
}

void* poolproof_begin_local(Site variable, uint64_t size, uint64_t alignment) {
  Vm& vm = Vm::Get();
  // The variable also has room in its frame, so that it counts towards the size of the stack.
  const uint64_t depth = poolproof_stack_top - poolproof_thread_locals;
  if (depth > vm.threads.stack_limit()) vm.threads.OverflowStack(depth);
  return reinterpret_cast<void*>(vm.locals.Begin(variable, size, alignment));
}

void poolproof_end_local(Site variable, Site site) {
  const_cast<Frame*>(poolproof_frame)->site = site;
  Vm::Get().locals.End(variable);
}

void poolproof_end_locals(Site site) {
  const_cast<Frame*>(poolproof_frame)->site = site;
  Vm::Get().locals.EndFrame();
}

}  // namespace poolproof
