// The steps of WorkerSlots. A thread's `seen` may be any value at all, however stale.

#ifndef POOLPROOF_PROOFS_GROWTH_SYSTEM_H_
#define POOLPROOF_PROOFS_GROWTH_SYSTEM_H_

#include "proofs/language/system.h"

namespace poolproof::proofs::growth {

inline constexpr Variable kLoading = Active("loading", "threads about to read the count");
inline constexpr Variable kSwapping = Active("swapping", "threads about to compare and swap");
inline constexpr Variable kHolding = Active("holding", "slots granted and not yet released");
inline constexpr Variable kClosing = Active("closing", "threads about to close the slots");
inline constexpr Variable kDenied = Tally("denied", "reservations that got nothing");

constexpr Term Granted(const Term& count) { return min(kWanted, kLimit - count); }

inline constexpr Term kSlotsOpen = kSlotsClosed == 0;
inline constexpr Term kCanGrant = kSlotsOpen && Granted(kTaken) > 0;

inline constexpr System kSystem = [] {
  System system = {"growth", kMax >= 1 && kLimit <= kMax};
  const auto add_read = [&](const char* verb, const Variable& from, const Term& when,
                            const Variable& to) {
    system.Add({.verb = verb,
                .function = "WorkerSlots::Reserve",
                .event = Event::kRead,
                .from = &from,
                .when = when,
                .to = &to});
  };
  system.AddCall("Reserve", kLoading);
  add_read("see room", kLoading, kCanGrant, kSwapping);
  add_read("see none", kLoading, !kCanGrant, kDenied);
  system.Add({.verb = "win",
              .function = "WorkerSlots::Reserve",
              .event = Event::kUpdate,
              .from = &kSwapping,
              .when = Granted(kSeen) > 0 && kSlotsOpen && kTaken == kSeen,
              .to = &kHolding,
              .gives = Granted(kSeen),
              .changes = {{&kTaken, Granted(kSeen)}}});
  add_read("lose and see room", kSwapping, kTaken != kSeen && kCanGrant, kSwapping);
  add_read("lose and see none", kSwapping, !kCanGrant, kDenied);
  system.Add({.verb = "release",
              .function = "WorkerSlots::Release",
              .event = Event::kUpdate,
              .from = &kHolding,
              .takes = kHeld,
              .changes = {{&kTaken, -kHeld}}});
  system.AddCall("Close", kClosing);
  system.Add({.verb = "close",
              .function = "WorkerSlots::Close",
              .event = Event::kUpdate,
              .from = &kClosing,
              .changes = {{&kSlotsClosed, 1 - kSlotsClosed}}});
  return system;
}();

}  // namespace poolproof::proofs::growth

#endif  // POOLPROOF_PROOFS_GROWTH_SYSTEM_H_
