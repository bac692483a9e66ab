// Where a thread can be in EagerExecutor or GrowablePool, and what can become of a call.

#ifndef POOLPROOF_PROOFS_EXECUTOR_PLACES_H_
#define POOLPROOF_PROOFS_EXECUTOR_PLACES_H_

#include "proofs/language/variables.h"

namespace poolproof::proofs::executor {

// Submitters. One that may not grow the pool is "queueing": its start has failed, or the pool is a
// GrowablePool.
inline constexpr Variable kOffering = Active("offering", "submitters about to offer or retry");
inline constexpr Variable kOfferAsleep =
    Asleep("offer-asleep", "submitters waiting to offer again", Condition::kNotFull, kOffering);
inline constexpr Variable kQueueing = Active("queueing", "submitters that may not grow the pool");
inline constexpr Variable kQueueAsleep =
    Asleep("queue-asleep", "submitters waiting to queue", Condition::kNotFull, kQueueing);
inline constexpr Variable kWantsCore = Active("wants-core", "submitters racing for a core slot");
inline constexpr Variable kWantsMax = Active("wants-max", "submitters racing for any slot");
inline constexpr Variable kLaunching = Active("launching", "submitters that have won a slot");
inline constexpr Variable kEnlisting =
    Active("enlisting", "submitters whose thread has started but is not counted");
inline constexpr Variable kRollingBack = Active("rolling-back", "submitters whose start failed");

inline constexpr Variable kAccepted = Tally("accepted", "tasks accepted");
inline constexpr Variable kSwapped = Tally("swapped", "tasks accepted in place of the oldest");
inline constexpr Variable kFull = Tally("full", "tasks refused with kFull");
inline constexpr Variable kNoThread = Tally("no-thread", "tasks refused with kNoThread");
inline constexpr Variable kShutDown = Tally("shut-down", "tasks refused with kShutDown");
inline constexpr Variable kFailedStarts = Tally("failed-starts", "starts that failed a submitter");

// add_workers and prestart. All but the first count slots.
inline constexpr Variable kAdding = Active("adding", "threads about to reserve idle workers");
inline constexpr Variable kReserved = Active("reserved", "slots reserved for idle workers");
inline constexpr Variable kEnlistingIdle =
    Active("enlisting-idle", "idle workers started but not counted");
inline constexpr Variable kUnused = Active("unused", "slots whose idle worker failed to start");
inline constexpr Variable kAdded = Tally("added", "idle workers added");

// Workers.
inline constexpr Variable kRunning = Active("running", "workers with a task in hand");
inline constexpr Variable kFinished = Active("finished", "workers on their way back from a task");
inline constexpr Variable kFresh =
    Active("fresh", "workers about to look, with no task behind them");
inline constexpr Variable kFinishedEarly = Asleep(
    "finished-early", "finished workers waiting to be counted", Condition::kChanged, kFinished);
inline constexpr Variable kFreshEarly =
    Asleep("fresh-early", "fresh workers waiting to be counted", Condition::kChanged, kFresh);
inline constexpr Variable kWoken = Active("woken", "workers woken, that have yet to look again");
inline constexpr Variable kIdle =
    Asleep("idle", "workers waiting for a task", Condition::kNotEmpty, kWoken);
inline constexpr Variable kRan = Tally("ran", "tasks that have run");

// The lifecycle.
inline constexpr Variable kClosing = Active("closing", "threads in shutdown");
inline constexpr Variable kDraining = Active("draining", "threads in shutdown_now");
inline constexpr Variable kHandedBack = Tally("handed-back", "tasks that shutdown_now returned");
inline constexpr Variable kAwaiting = Active("awaiting", "threads about to test for termination");
inline constexpr Variable kAwaiterAsleep =
    Asleep("awaiter-asleep", "threads waiting for termination", Condition::kChanged, kAwaiting);
inline constexpr Variable kSawEnd = Tally("saw-end", "calls that reported termination");

}  // namespace poolproof::proofs::executor

#endif  // POOLPROOF_PROOFS_EXECUTOR_PLACES_H_
