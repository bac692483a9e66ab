// Why the pools are right. docs/proofs/executor.md gives the argument in words.

#include <vector>

#include "proofs/executor_system.h"
#include "proofs/proofs.h"

namespace poolproof::proofs {
namespace {

using namespace executor;

constexpr Term kStarting =
    kLaunching + kEnlisting + kRollingBack + kReserved + kEnlistingIdle + kUnused;
constexpr Term kWithTask = kRunning + kFinished + kFinishedEarly;
constexpr Term kThreads = kWithTask + kFresh + kFreshEarly + kIdle + kWoken;
constexpr Term kInFlight = kQueued + kWithTask;
constexpr Term kBlocked = kOfferAsleep + kQueueAsleep;
constexpr Term kEarly = kFinishedEarly + kFreshEarly;
constexpr Term kAllHonoured = kQueued == 0 && kAccepted == kRan + kHandedBack;
constexpr Term kCanAlwaysGrow = IsSet(kGrows) && kFailedStarts == 0;

constexpr Term Rises(const Term& term) { return After(term) > term; }

std::vector<Claim> Invariants() {
  return {
      {"slots-accounted",
       "Each slot taken is a worker's, or a start's that is under way.",
       {kTaken == kWorkers + kStarting}},
      {"slots-within-max", "At most max slots are taken.", {kTaken <= kMax}},
      {"closed-together", "The slots close with the queue.", {kSlotsClosed == kClosed}},
      {"workers-accounted",
       "`workers` and `busy` miss only the threads not yet counted.",
       {kWorkers + kEnlisting + kEnlistingIdle == kThreads, kBusy + kEnlisting == kWithTask}},
      {"sleepers-accounted",
       "`sleepers` counts the workers that are idle or just woken.",
       {kSleepers == kIdle + kWoken}},
      {"counted-first",
       "Only a counted worker is busy or sleeps.",
       {kBusy + kSleepers <= kWorkers}},
      {"tasks-accounted",
       "Each accepted task is queued, running, run or handed back.",
       {kAccepted + kEnlisting == kQueued + kRunning + kRan + kHandedBack}},
      {"backlog-bounded",
       "At most `capacity` queued tasks lack a free worker.",
       {kUnserved <= kCapacity}},
      {"queue-has-worker",
       "While a task is queued, there is a counted worker.",
       {Implies(kQueued > 0, kWorkers > 0)}},
      {"backlog-means-max",
       "In eager order a task waits only at max, unless a start failed.",
       {Implies(IsSet(kEager) && kCanAlwaysGrow && kUnserved > 0, kWorkers == kMax)}},
      {"growth-is-tried",
       "A submitter forgoes growth only after a failed start.",
       {Implies(kCanAlwaysGrow, kRollingBack + kQueueing + kQueueAsleep == 0)}},
      {"wakeup-per-item",
       "While a worker sleeps, each queued task has a woken worker.",
       {Implies(kIdle > 0, kQueued <= kWoken)}},
      {"wakeup-per-place",
       "While a submitter sleeps, each free place has an awake one.",
       {Implies(kBlocked > 0 && !kIsStartPending,
                kWorkers > 0 &&
                    kCapacity - kUnserved <= kOffering + kQueueing + kWantsCore + kWantsMax)}},
      {"blocked-means-max",
       "A submitter that could grow the pool sleeps only at max.",
       {Implies(kOfferAsleep > 0 && !kIsStartPending, kWorkers == kMax)}},
      {"early-has-starter",
       "A worker waits to be counted only while a start is under way.",
       {Implies(kEarly > 0, kIsStartPending)}},
      {"closed-wakes-all",
       "Once shut down, nobody waits for a task or for room.",
       {Implies(!kOpen, kIdle + kBlocked == 0)}},
      {"end-wakes-all",
       "Once terminated, nobody waits for termination.",
       {Implies(kIsTerminated, kAwaiterAsleep == 0)}},
  };
}

// These speak of threads and tasks, not of the counters that the code keeps of them.
std::vector<Claim> Properties(const Proof& proof) {
  const Term at_rest = AtRest(proof);
  const Term settled = AtRest(proof, /*but=*/&kRunning);  // The tasks may be held.
  const Term no_place = kInFlight == kThreads + kCapacity;
  const Term full = kInFlight == kMax + kCapacity;
  return {
      {"no-lost-task",
       "At rest, each accepted task has run or been handed back.",
       {Implies(at_rest, kAllHonoured), kRan + kHandedBack <= kAccepted + kEnlisting}},
      {"no-spurious-rejection",
       "A task is refused or evicted only for the reason given.",
       {Implies(Rises(kShutDown), !kOpen),
        Implies(Rises(kFull), no_place && Implies(IsSet(kGrows), full)),
        Implies(Rises(kSwapped), no_place && kQueued > 0 && Implies(kCanAlwaysGrow, full)),
        Implies(Rises(kNoThread), !kCanAlwaysGrow && (kThreads == 0 || no_place))}},
      {"eager-growth",
       "Once things settle, min(in flight, max) tasks are running.",
       {Implies(settled && IsSet(kEager) && kCanAlwaysGrow, kRunning == min(kInFlight, kMax))}},
      {"no-needless-growth",
       "A submitter asks to pass core only if every worker has a task.",
       {Implies(Rises(kWantsMax), kQueued + kBusy >= kWorkers),
        Implies(After(kWantsCore) < kWantsCore && Rises(kTaken), kBelowCore)}},
      {"within-bounds",
       "At most max workers and `capacity` waiting; expiry stops at `keep`.",
       {kThreads <= kMax, kInFlight - kThreads <= kCapacity,
        Implies(kOpen && After(kThreads) < kThreads, After(kThreads) >= kKeep)}},
      {"no-lost-wakeup",
       "Once things settle, each sleeper still has reason to sleep.",
       {Implies(settled && kIdle > 0, kOpen && kQueued == 0),
        Implies(settled && kBlocked > 0, kOpen && kThreads > 0 && no_place),
        Implies(settled && kOfferAsleep > 0, full), Implies(settled, kEarly == 0),
        Implies(kAwaiterAsleep > 0, kOpen || kThreads + kStarting > 0)}},
      {"clean-shutdown",
       "Shutdown comes to rest only in termination, which is final.",
       {Implies(!kOpen,
                !Rises(kQueued) && !Rises(kThreads + kStarting - kEnlisting - kEnlistingIdle)),
        Implies(!kOpen, !Rises(kWantsCore + kWantsMax) && After(kBlocked) == 0),
        Implies(!kOpen && at_rest, kIsTerminated && kBlocked + kAwaiterAsleep == 0),
        Implies(kIsTerminated, kThreads + kStarting == 0 && kAllHonoured),
        Implies(kIsTerminated, After(kIsTerminated) && !Rises(kAccepted + kSwapped)),
        Implies(Rises(kSawEnd), kIsTerminated)}},
  };
}

// The rank is the most steps that the starts, the workers and the queued tasks can still need. A
// new worker is not due while a start is under way, since it may have to wait to be counted.
Ranking Termination() {
  return {.stopping = !kOpen,
          .stopped = kIsTerminated,
          .rank = kStarting + 4 * kLaunching + 2 * kReserved + kThreads + kWithTask + kRunning +
                  3 * kQueued,
          .due = {{&kLaunching},
                  {&kEnlisting},
                  {&kRollingBack},
                  {&kReserved},
                  {&kEnlistingIdle},
                  {&kUnused},
                  {&kRunning},
                  {&kWoken},
                  {&kFinished, !kIsStartPending},
                  {&kFresh, !kIsStartPending}}};
}

}  // namespace

Proof ExecutorProof() {
  Proof proof = ProofOf(kSystem);
  proof.invariants = Invariants();
  proof.properties = Properties(proof);
  proof.ranking = Termination();
  return proof;
}

}  // namespace poolproof::proofs
