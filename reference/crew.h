// Crew: the workers of a pool and the queue they drain. Both pools are built on it.
//
// A worker's life, each arrow being one atomic step:
//
//   Reserve -> starting -> Enlist -> busy <-> (ComeBack, TakeTask) <-> idle -> Retire
//                 `-> RollBack
//
// A starting worker holds a slot but is not counted in `workers_`, and no queued task relies on it,
// because its thread may yet fail to start. These invariants hold whenever the lock is free, and
// are proved in docs/proofs/executor.md:
//
//   slots-accounted     slots taken = workers + starts under way
//   slots-within-max    slots taken <= max
//   workers-accounted   workers and busy miss only the threads not yet counted
//   counted-first       busy + sleeping workers <= workers
//   tasks-accounted     each accepted task is queued, running, run or handed back
//   backlog-bounded     queued + busy <= workers + capacity
//   queue-has-worker    queued > 0 implies workers > 0
//   sleepers-accounted  the queue's sleepers are the workers that are idle or just woken
//   wakeup-per-item     while a worker sleeps, each queued task has a woken worker
//   wakeup-per-place    while a submitter sleeps, each free place has an awake one
//   closed-wakes-all    once shut down, nobody waits for a task or for room
//   closed-together     the slots close with the queue
//   early-has-starter   a worker waits to be counted only while a start is under way
//   end-wakes-all       once terminated, nobody waits for termination
//
// Slots are released only under the lock, so its holder may see their count rise but never fall.

#ifndef POOLPROOF_REFERENCE_CREW_H_
#define POOLPROOF_REFERENCE_CREW_H_

#include <algorithm>
#include <condition_variable>
#include <optional>
#include <stdexcept>
#include <thread>
#include <utility>

#include "reference/blocking_queue.h"
#include "reference/bounds.h"
#include "reference/hooks.h"
#include "reference/outcome.h"
#include "reference/rejection.h"
#include "reference/task.h"
#include "reference/worker.h"
#include "reference/worker_slots.h"

namespace poolproof::internal {

struct CrewLimits {
  Count keep;  // Expiry stops at this many workers.
  Count max;
  Count capacity;
  Timeout keep_alive;
};

class Crew {
 public:
  using Guard = BlockingQueue<Task>::Guard;

  Crew(const CrewLimits& limits, Hooks hooks) : limits_(limits), hooks_(std::move(hooks)) {
    if (!hooks_.start_thread || !hooks_.on_task_error) {
      throw std::invalid_argument("poolproof: a hook is empty");
    }
  }

  // Requires termination. Each retired thread joins the one before it, so this joins them all.
  ~Crew() {
    if (last_retired_.joinable()) last_retired_.join();
  }

  // A method that takes a Guard is part of its caller's atomic step.
  Guard Lock() { return Guard(queue_); }

  // Each queued task has a claim on one idle worker, so two tasks never count on the same one.
  bool HasFreeWorker(const Guard& guard) const { return Unserved(guard) < 0; }
  bool HasRoom(const Guard& guard) const { return Unserved(guard) < limits_.capacity; }
  bool HasSlotBelow(const Guard&, Count limit) const {
    return workers_ < limit && slots_.taken() < limit;
  }

  // Queues the task or refuses it. If instead it had to wait, it returns nothing, and the caller
  // decides afresh. Requires an open queue.
  std::optional<Outcome> Enqueue(Guard& guard, Task& task, WhenFull& when_full) {
    if (!HasFreeWorker(guard) && IsStartPending()) {
      AwaitPendingStart(guard);
      return std::nullopt;
    }
    if (workers_ == 0) return Outcome::kNoThread;
    if (!HasRoom(guard)) {
      if (when_full.wait_until != kNoWait) {
        if (!AwaitRoom(guard, when_full.wait_until)) when_full.wait_until = kNoWait;
        return std::nullopt;
      }
      if (when_full.evict_into == nullptr || limits_.capacity == 0) return Outcome::kFull;
      *when_full.evict_into = guard.Pop();
    }
    guard.Push(std::move(task));
    return Outcome::kAccepted;
  }

  bool ReserveSlot(Count limit) { return slots_.Reserve(1, limit) == 1; }

  // Uses one reserved slot for a worker that runs `first`, if any, before it turns to the queue.
  // On failure, gives the slot back and leaves `first` with the caller.
  bool StartWorker(Task& first) {
    const bool busy = static_cast<bool>(first);
    auto [worker, thread] = Worker::Launch(hooks_, first, [this](Worker& self) { Work(self); });
    if (worker == nullptr) {
      RollBack(1);
      return false;
    }
    Enlist(*worker, std::move(thread), busy);
    return true;
  }

  // Starts up to `wanted` idle workers within `limit`, and returns how many. Stops at a failure.
  Count AddWorkers(Count wanted, Count limit) {
    const Count reserved = slots_.Reserve(wanted, limit);
    Count started = 0;
    for (; started < reserved; ++started) {
      if (Task none; !StartWorker(none)) break;
    }
    if (const Count untried = reserved - started - 1; untried > 0) RollBack(untried);
    return started;
  }

  void Close(Guard& guard) {
    guard.Close();
    slots_.Close();
    changed_.notify_all();
  }

  // Final once true, since closed slots cannot be reserved.
  bool IsTerminated(const Guard& guard) const { return guard.closed() && slots_.taken() == 0; }

  bool AwaitTermination(Deadline deadline) {
    if (current_ == this) {
      throw SelfDeadlockError("poolproof: a worker awaits the termination of its own pool");
    }
    Guard guard = Lock();
    bool in_time = true;
    while (in_time && !IsTerminated(guard)) in_time = guard.Await(changed_, deadline);
    return in_time || IsTerminated(guard);
  }

  Counters Snapshot() {
    const Guard guard = Lock();
    return {.workers = workers_,
            .peak_workers = peak_workers_,
            .active = std::min(workers_, busy_ + guard.size()),
            .waiting = std::max<Count>(0, Unserved(guard)),
            .completed = completed_,
            .rejected = 0};
  }

  const CrewLimits& limits() const { return limits_; }

 private:
  // Tasks in flight less workers: the tasks waiting or, if negative, the workers free.
  Count Unserved(const Guard& guard) const { return guard.size() + busy_ - workers_; }

  bool IsStartPending() const { return workers_ < limits_.max && slots_.taken() != workers_; }

  // Queueing behind a start that then fails could strand the task, and refusing it could be
  // spurious. The wait lasts one thread start, so it has no deadline.
  static void AwaitPendingStart(Guard& guard) { guard.AwaitRoom(kNever); }

  bool AwaitRoom(Guard& guard, Deadline deadline) {
    if (current_ != this || deadline != kNever) return guard.AwaitRoom(deadline);
    if (blocked_workers_ + 1 == workers_) {
      throw SelfDeadlockError("poolproof: every worker is blocked submitting to its own full pool");
    }
    ++blocked_workers_;
    guard.AwaitRoom(kNever);
    --blocked_workers_;
    return true;
  }

  void Enlist(Worker& worker, std::thread thread, bool busy) {
    Guard guard = Lock();
    worker.thread = std::move(thread);
    peak_workers_ = std::max(peak_workers_, ++workers_);
    if (busy) ++busy_;
    AnnounceChange(guard);
  }

  void RollBack(Count slots) {
    Guard guard = Lock();
    slots_.Release(slots);
    AnnounceChange(guard);
  }

  // Every waiting submitter's decision depends on the number of workers.
  void AnnounceChange(Guard& guard) {
    guard.WakeAllPutters();
    changed_.notify_all();
  }

  void Work(Worker& self) noexcept {
    std::thread predecessor;
    current_ = this;
    while (true) {
      const bool ran = self.RunTask(hooks_);
      if (!ran) std::this_thread::yield();
      Guard guard = Lock();
      // A short first task can end before the starter has counted this worker.
      while (!self.thread.joinable()) guard.Await(changed_, kNever);
      if (ran) ComeBack(guard);
      // It yields and looks again before it sleeps, as a task that comes by then needs no wake-up.
      if (ran && guard.size() == 0) continue;
      if (!AwaitTask(guard)) {
        predecessor = Retire(guard, self);
        break;
      }
      self.task = TakeTask(guard);
    }
    current_ = nullptr;
    if (predecessor.joinable()) predecessor.join();
  }

  void ComeBack(Guard& guard) {
    --busy_;
    ++completed_;
    guard.WakePutter();
  }

  // Returns false if the worker should retire. It looks for a task before it honours a timeout, and
  // retires under the same hold of the lock, so no task counts on a worker that is leaving.
  bool AwaitTask(Guard& guard) {
    std::optional<Deadline> expiry;
    while (guard.size() == 0) {
      if (guard.closed()) return false;
      if (workers_ <= limits_.keep) {
        guard.AwaitItem(kNever);
        continue;
      }
      if (expiry == kNoWait) return false;
      if (!expiry) expiry = limits_.keep_alive.FromNow();
      if (!guard.AwaitItem(*expiry)) expiry = kNoWait;
    }
    return true;
  }

  Task TakeTask(Guard& guard) {
    ++busy_;
    return guard.Pop();
  }

  // Returns the thread that retired before this one, for the caller to join.
  std::thread Retire(Guard& guard, Worker& worker) {
    --workers_;
    slots_.Release(1);
    AnnounceChange(guard);
    return std::exchange(last_retired_, std::move(worker.thread));
  }

  static inline thread_local const Crew* current_ = nullptr;  // The crew this thread works for.

  const CrewLimits limits_;
  const Hooks hooks_;
  WorkerSlots slots_;
  BlockingQueue<Task> queue_{kUnbounded};  // HasRoom is its bound. Its lock guards what follows.
  Count workers_ = 0;
  Count busy_ = 0;
  Count completed_ = 0;
  Count peak_workers_ = 0;
  Count blocked_workers_ = 0;  // Those waiting, with no deadline, for room in this very pool.
  std::thread last_retired_;
  std::condition_variable changed_;  // A start ended, a worker retired, or the queue closed.
};

}  // namespace poolproof::internal

#endif  // POOLPROOF_REFERENCE_CREW_H_
