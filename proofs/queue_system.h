// The steps of BlockingQueue. Time is left out: a call that cannot go ahead may wait or give up.

#ifndef POOLPROOF_PROOFS_QUEUE_SYSTEM_H_
#define POOLPROOF_PROOFS_QUEUE_SYSTEM_H_

#include "proofs/language/system.h"

namespace poolproof::proofs::queue {

// Guard::Push wakes a taker unless there are more elements than sleepers.
inline constexpr Term kPushWakes = kQueued + 1 <= kSleepers;

inline constexpr Variable kPutting = Active("putting", "putters about to look, new or woken");
inline constexpr Variable kPutterAsleep =
    Asleep("putter-asleep", "putters waiting for room", Condition::kNotFull, kPutting);
inline constexpr Variable kTaking = Active("taking", "takers about to look for the first time");
inline constexpr Variable kWoken = Active("woken", "takers woken, that have yet to look again");
inline constexpr Variable kTakerAsleep =
    Asleep("taker-asleep", "takers waiting for an element", Condition::kNotEmpty, kWoken);
inline constexpr Variable kClosing = Active("closing", "threads about to close the queue");
inline constexpr Variable kDraining = Active("draining", "threads about to drain the queue");

inline constexpr Variable kPut = Tally("put", "puts that succeeded");
inline constexpr Variable kRemoved = Tally("removed", "elements taken or drained");
inline constexpr Variable kFoundFull = Tally("found-full", "puts that gave up");
inline constexpr Variable kFoundEmpty = Tally("found-empty", "takes that gave up");
inline constexpr Variable kFoundClosed = Tally("found-closed", "calls that reported kClosed");

constexpr void AddPut(System& system) {
  const char* const put = "BlockingQueue::Put";
  const Term full = kOpen && kQueued == kCapacity;
  system.AddCall("put", kPutting);
  system.Add({.verb = "push",
              .function = put,
              .from = &kPutting,
              .when = kOpen && kQueued != kCapacity,
              .to = &kPut,
              .changes = {{&kQueued, +1}},
              .wakes_one = Condition::kNotEmpty,
              .wakes_one_if = kPushWakes});
  system.Add(
      {.verb = "wait", .function = put, .from = &kPutting, .when = full, .to = &kPutterAsleep});
  system.Add(
      {.verb = "give up", .function = put, .from = &kPutting, .when = full, .to = &kFoundFull});
  system.Add({.verb = "find it closed",
              .function = put,
              .from = &kPutting,
              .when = !kOpen,
              .to = &kFoundClosed});
}

// `slept` is 1 for a taker that still counts among the sleepers.
constexpr void AddTake(System& system, const Variable& from, int slept) {
  const auto add = [&](const char* verb, const Term& when, const Variable& to) {
    system.Add({.verb = verb,
                .function = "BlockingQueue::Take",
                .from = &from,
                .when = when,
                .to = &to,
                .changes = {{&kSleepers, (&to == &kTakerAsleep ? 1 : 0) - slept}}});
  };
  system.Add({.verb = "pop",
              .function = "BlockingQueue::Take",
              .from = &from,
              .when = kQueued != 0,
              .to = &kRemoved,
              .changes = {{&kSleepers, -slept}, {&kQueued, -1}},
              .wakes_one = Condition::kNotFull});
  add("wait", kQueued == 0 && kOpen, kTakerAsleep);
  add("give up", kQueued == 0 && kOpen, kFoundEmpty);
  add("find it closed", kQueued == 0 && !kOpen, kFoundClosed);
}

inline constexpr System kSystem = [] {
  System system = {"queue", kCapacity >= 1};
  AddPut(system);
  system.AddCall("take", kTaking);
  AddTake(system, kTaking, /*slept=*/0);
  AddTake(system, kWoken, /*slept=*/1);
  system.AddCall("drain", kDraining);
  system.Add({.verb = "drain",
              .function = "Guard::Drain",
              .from = &kDraining,
              .to = &kRemoved,
              .gives = kQueued,
              .changes = {{&kQueued, -kQueued}},
              .wakes_all = {Condition::kNotFull}});
  system.AddCall("close", kClosing);
  system.Add({.verb = "close",
              .function = "Guard::Close",
              .from = &kClosing,
              .changes = {{&kClosed, 1 - kClosed}},
              .wakes_all = {Condition::kNotEmpty, Condition::kNotFull}});
  return system;
}();

}  // namespace poolproof::proofs::queue

#endif  // POOLPROOF_PROOFS_QUEUE_SYSTEM_H_
