// Decides where the local variables go whose address the program may keep.
//
// Each thread has lanes of equal places, and a variable takes the first place in its lane to which
// nothing points. So a dangling pointer never becomes valid, a loop that leaves none comes back to
// the same place, and the address follows from the state rather than from the schedule.

#ifndef POOLPROOF_CHECKER_MACHINE_LOCAL_PLACES_H_
#define POOLPROOF_CHECKER_MACHINE_LOCAL_PLACES_H_

#include <cstdint>
#include <span>

#include "checker/abi/layout.h"
#include "checker/machine/effects.h"
#include "checker/machine/fingerprint.h"
#include "checker/machine/pages.h"

namespace poolproof {

class Vm;

class LocalPlaces {
 public:
  struct Local {
    const Frame* frame;
    Address address;
    uint32_t size;
    Site variable;
  };

  explicit LocalPlaces(Vm& vm) : vm_(vm) {}

  static bool Contains(Address address) {
    return address - kPlacesStart < kSlotCount * kPlacesOfThread;
  }
  static Address StartOf(Address address) { return address & ~(PlaceSize(LaneOf(address)) - 1); }

  // Keeps count of the pointers to each place, as the value in `holder` changes between steps.
  static void Replace(uint64_t holder, uint64_t old_value, uint64_t new_value) {
    if (Contains(Untagged(old_value))) Count(holder, Untagged(old_value), -1);
    if (Contains(Untagged(new_value))) Count(holder, Untagged(new_value), +1);
  }

  // Those that are alive, from the outermost frame inwards.
  std::span<const Local> Of(Slot slot) const { return {ListOf(slot), counts_[slot]}; }
  Fingerprint fingerprint() const { return fingerprint_; }

  // The rest is for the running thread to call.

  Address Begin(Site variable, uint64_t size, uint64_t alignment);
  void End(Site variable);  // Does nothing unless it is alive in this frame.
  void EndFrame();
  void EndThread();

 private:
  static constexpr int kSmallestPlaceBits = 4;
  static constexpr int kLaneBits = 24;
  static constexpr int kSourceBits = 3;
  static constexpr uint64_t kLanesOfThread = kPlacesOfThread >> kLaneBits;
  static constexpr uint64_t kMaxLocals = uint64_t{1} << 24;

  struct Place {
    uint32_t in_memory;  // The pointers to it at the start of this step.
    uint32_t in_frames;
    uint64_t ended_in_step;
  };

  static uint64_t LaneOf(Address address) { return (address - kPlacesStart) >> kLaneBits; }
  static constexpr uint64_t PlaceSize(uint64_t lane) {
    return uint64_t{1} << ((lane % kLanesOfThread >> kSourceBits) + kSmallestPlaceBits);
  }
  static void Count(uint64_t holder, Address target, int change);

  Place& PlaceAt(Address address) {
    return places_[(StartOf(address) - kPlacesStart) >> kSmallestPlaceBits];
  }
  Local* ListOf(Slot slot) const { return locals_ + slot * kMaxLocals; }
  bool IsPointedTo(Address start, uint64_t size);
  bool ThreadsPointTo(Address start, uint64_t size) const;
  void Remove(uint32_t index);

  Vm& vm_;
  Place* const places_ = Reserve<Place>(kSlotCount * kPlacesOfThread >> kSmallestPlaceBits);
  uint32_t* const alive_in_lane_ = Reserve<uint32_t>(kSlotCount * kLanesOfThread);
  Local* const locals_ = Reserve<Local>(kSlotCount * kMaxLocals);
  uint32_t counts_[kSlotCount] = {};
  Fingerprint fingerprint_ = 0;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_LOCAL_PLACES_H_
