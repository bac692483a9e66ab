// The steps of EagerExecutor, in either order, and of GrowablePool, for which `grows` is 0.
//
// Time is left out: a submitter that finds the pool full may wait or give up, and a worker above
// `keep` that finds no task may wait or expire.

#ifndef POOLPROOF_PROOFS_EXECUTOR_SYSTEM_H_
#define POOLPROOF_PROOFS_EXECUTOR_SYSTEM_H_

#include "proofs/executor_places.h"
#include "proofs/growth_system.h"
#include "proofs/language/system.h"
#include "proofs/queue_system.h"

namespace poolproof::proofs::executor {

// These are Crew's and EagerDispatcher's functions of the same names.
inline constexpr Term kUnserved = kQueued + kBusy - kWorkers;
inline constexpr Term kHasFreeWorker = kUnserved < 0;
inline constexpr Term kHasRoom = kUnserved < kCapacity;
inline constexpr Term kIsStartPending = kTaken != kWorkers;
inline constexpr Term kIsTerminated = !kOpen && kTaken == 0;
inline constexpr Term kPreferQueue =
    (IsSet(kEager) && kHasFreeWorker) || (!IsSet(kEager) && kHasRoom);

inline constexpr Term kBelowCore = kTaken < kCore || kTaken < 1;
inline constexpr Term kBelowMax = kTaken < kMax;
inline constexpr List<Condition, 3> kAnnounceChange = {Condition::kNotFull, Condition::kChanged};

// Adds a hold of the lock that changes nothing but the thread's place.
constexpr void AddMove(System& system, const char* verb, const char* function, const Variable& from,
                       const Term& when, const Variable& to) {
  system.Add({.verb = verb, .function = function, .from = &from, .when = when, .to = &to});
}

// The rest of an offer that does not decline, as `stays` says.
constexpr void AddEnqueue(System& system, const Variable& from, const Variable& asleep,
                          const Term& stays) {
  const char* const enqueue = "Crew::Enqueue";
  const Term must_wait = !kHasFreeWorker && kIsStartPending;
  const Term decides = kOpen && stays && !must_wait;
  const Term no_room = decides && kWorkers != 0 && !kHasRoom;
  const Term evicts = IsSet(kEvicts) && kCapacity != 0;
  AddMove(system, "await a start", enqueue, from, kOpen && stays && must_wait, asleep);
  system.Add({.verb = "enqueue",
              .function = enqueue,
              .from = &from,
              .when = decides && kWorkers != 0 && kHasRoom,
              .to = &kAccepted,
              .changes = {{&kQueued, +1}},
              .wakes_one = Condition::kNotEmpty,
              .wakes_one_if = queue::kPushWakes});
  AddMove(system, "await room", enqueue, from, no_room, asleep);
  AddMove(system, "evict the oldest", enqueue, from, no_room && evicts, kSwapped);
  if (&from == &kOffering) {
    AddMove(system, "find it full", enqueue, from, no_room && !evicts, kFull);
    return;
  }
  AddMove(system, "find it full", enqueue, from, no_room && !evicts && !IsSet(kGrows), kFull);
  AddMove(system, "find no thread", enqueue, from,
          decides && (kWorkers == 0 || (!kHasRoom && !evicts && IsSet(kGrows))), kNoThread);
}

// The compare-and-swap. Losing it leads to Retry, which is the whole offer again.
constexpr void AddRace(System& system, const Variable& from, const Term& below_limit) {
  const Term wins = growth::kSlotsOpen && below_limit;
  system.Add({.verb = "win a slot",
              .function = "Crew::ReserveSlot",
              .event = Event::kUpdate,
              .from = &from,
              .when = wins,
              .to = &kLaunching,
              .changes = {{&kTaken, +1}}});
  system.Add({.verb = "lose the race",
              .function = "Crew::ReserveSlot",
              .event = Event::kRead,
              .from = &from,
              .when = !wins,
              .to = &kOffering});
}

// Crew::StartWorker, for a worker with a first task or without one.
struct Start {
  const Variable &from, &worker, &enlisting, &done, &failed;
  const Variable* after_failure;
  int busy;
};

constexpr void AddStart(System& system, const Start& start) {
  system.Add({.verb = "start a thread",
              .function = "Worker::Launch",
              .event = Event::kStart,
              .from = &start.from,
              .to = &start.enlisting,
              .spawns = &start.worker});
  system.Add({.verb = "count the worker",
              .function = "Crew::Enlist",
              .from = &start.enlisting,
              .to = &start.done,
              .changes = {{&kWorkers, +1}, {&kBusy, start.busy}},
              .wakes_all = kAnnounceChange});
  system.Add({.verb = "fail to start",
              .function = "Worker::Launch",
              .event = Event::kFailedStart,
              .from = &start.from,
              .to = &start.failed,
              .changes = {{&kFailedStarts, start.busy}}});
  system.Add({.verb = "give the slot back",
              .function = "Crew::RollBack",
              .from = &start.failed,
              .to = start.after_failure,
              .changes = {{&kTaken, -1}},
              .wakes_all = kAnnounceChange});
}

constexpr void AddSubmitter(System& system) {
  const char* const offer = "EagerDispatcher::Offer, Retry";
  const Term grows_to_core = kPreferQueue && kBelowCore;
  const Term grows_to_max = !kPreferQueue && kBelowMax;
  system.AddCall("EagerDispatcher::Dispatch", kOffering, IsSet(kGrows));
  AddMove(system, "decline below core", offer, kOffering, kOpen && grows_to_core, kWantsCore);
  AddMove(system, "decline below max", offer, kOffering, kOpen && grows_to_max, kWantsMax);
  AddMove(system, "find it shut down", offer, kOffering, !kOpen, kShutDown);
  AddEnqueue(system, kOffering, kOfferAsleep, !grows_to_core && !grows_to_max);
  AddRace(system, kWantsCore, kBelowCore);
  AddRace(system, kWantsMax, kBelowMax);
  AddStart(system, {kLaunching, kRunning, kEnlisting, kAccepted, kRollingBack, &kQueueing, 1});
  system.AddCall("QueueDispatcher::Dispatch", kQueueing, !IsSet(kGrows));
  AddMove(system, "find it shut down", "RetryWithoutGrowing, Dispatch", kQueueing, !kOpen,
          kShutDown);
  AddEnqueue(system, kQueueing, kQueueAsleep, kAlways);
}

constexpr void AddAdder(System& system) {
  system.AddCall("Crew::AddWorkers", kAdding);
  system.Add({.verb = "reserve",
              .function = "WorkerSlots::Reserve",
              .event = Event::kUpdate,
              .from = &kAdding,
              .when = growth::kCanGrant,
              .to = &kReserved,
              .gives = growth::Granted(kTaken),
              .changes = {{&kTaken, growth::Granted(kTaken)}}});
  system.Add({.verb = "get nothing",
              .function = "WorkerSlots::Reserve",
              .event = Event::kRead,
              .from = &kAdding,
              .when = !growth::kCanGrant});
  AddStart(system, {kReserved, kFresh, kEnlistingIdle, kAdded, kUnused, nullptr, 0});
  system.Add({.verb = "give the rest back",
              .function = "Crew::RollBack",
              .from = &kReserved,
              .takes = kHeld,
              .changes = {{&kTaken, -kHeld}},
              .wakes_all = kAnnounceChange});
}

// One hold of the lock in Crew::Work, by a worker that is `counted`. It begins with ComeBack if the
// worker has finished a task.
constexpr void AddLook(System& system, const Variable& from, const Term& counted) {
  const int ran = &from == &kFinished ? 1 : 0;
  const int slept = &from == &kWoken ? 1 : 0;
  const Condition come_back = ran == 1 ? Condition::kNotFull : Condition::kNone;
  system.Add({.verb = "take a task",
              .function = "Crew::TakeTask",
              .from = &from,
              .when = counted && kQueued != 0,
              .to = &kRunning,
              .changes = {{&kBusy, 1 - ran}, {&kSleepers, -slept}, {&kQueued, -1}},
              .wakes_one = come_back});
  if (ran == 1) {
    system.Add({.verb = "step aside",
                .function = "Crew::Work",
                .from = &from,
                .when = counted && kQueued == 0,
                .to = &kFresh,
                .changes = {{&kBusy, -1}},
                .wakes_one = come_back});
    return;
  }
  system.Add({.verb = "await a task",
              .function = "Crew::AwaitTask",
              .from = &from,
              .when = counted && kQueued == 0 && kOpen,
              .to = &kIdle,
              .changes = {{&kSleepers, 1 - slept}}});
  system.Add({.verb = "retire",
              .function = "Crew::Retire",
              .from = &from,
              .when = counted && kQueued == 0 && (!kOpen || kWorkers > kKeep),
              .changes = {{&kSleepers, -slept}, {&kWorkers, -1}, {&kTaken, -1}},
              .wakes_all = kAnnounceChange});
}

// A worker knows whether it has been counted. The guards say only what follows for the totals.
constexpr void AddWorker(System& system) {
  system.Add({.verb = "run the task",
              .function = "Worker::RunTask",
              .event = Event::kTask,
              .from = &kRunning,
              .to = &kFinished,
              .changes = {{&kRan, +1}}});
  AddMove(system, "await counting", "Crew::Work", kFinished, kIsStartPending, kFinishedEarly);
  AddLook(system, kFinished, kBusy > 0);
  AddMove(system, "await counting", "Crew::Work", kFresh, kIsStartPending, kFreshEarly);
  AddLook(system, kFresh, kBusy + kSleepers < kWorkers);
  AddLook(system, kWoken, kAlways);
}

constexpr void AddLifecycle(System& system) {
  Transition close = {
      .verb = "close",
      .function = "Crew::Close",
      .from = &kClosing,
      .changes = {{&kClosed, 1 - kClosed}, {&kSlotsClosed, 1 - kSlotsClosed}},
      .wakes_all = {Condition::kNotEmpty, Condition::kNotFull, Condition::kChanged}};
  system.AddCall("shutdown", kClosing);
  system.Add(close);

  close.function = "Pool::CloseAndDrain";
  close.from = &kDraining;
  close.to = &kHandedBack;
  close.gives = kQueued;
  close.changes.Add({&kQueued, -kQueued});
  system.AddCall("shutdown_now", kDraining);
  system.Add(close);

  const char* const await = "Crew::AwaitTermination";
  system.AddCall("await_termination", kAwaiting);
  AddMove(system, "see the end", await, kAwaiting, kIsTerminated, kSawEnd);
  AddMove(system, "wait", await, kAwaiting, !kIsTerminated, kAwaiterAsleep);
  system.Add({.verb = "give up", .function = await, .from = &kAwaiting, .when = !kIsTerminated});
}

inline constexpr System kSystem = [] {
  System system = {"executor", 0 <= kCore && kCore <= kMax && 1 <= kMax && 0 <= kCapacity &&
                                   0 <= kKeep && kLimit <= kMax};
  AddSubmitter(system);
  AddAdder(system);
  AddWorker(system);
  AddLifecycle(system);
  return system;
}();

}  // namespace poolproof::proofs::executor

#endif  // POOLPROOF_PROOFS_EXECUTOR_SYSTEM_H_
