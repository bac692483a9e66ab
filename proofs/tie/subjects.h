// How each component's private fields give the proofs' variables, and how each of its calls and
// results gives a place. Needs -fno-access-control.

#ifndef POOLPROOF_PROOFS_TIE_SUBJECTS_H_
#define POOLPROOF_PROOFS_TIE_SUBJECTS_H_

// clang-format off
#include "proofs/tie/spies.h"
// clang-format on

#include <chrono>
#include <functional>
#include <optional>
#include <thread>
#include <type_traits>
#include <utility>

#include "checker/model.h"
#include "proofs/executor_system.h"
#include "proofs/growth_system.h"
#include "proofs/queue_system.h"
#include "proofs/tie/monitor.h"
#include "reference/blocking_queue.h"
#include "reference/eager_executor.h"
#include "reference/growable_pool.h"
#include "reference/worker_slots.h"

namespace poolproof::proofs {

inline constexpr std::chrono::seconds kAWhile(1);

template <typename T>
void ReadQueue(const BlockingQueue<T>& queue, Fields& fields) {
  fields.queued = static_cast<Count>(queue.items_.size());
  fields.sleepers = queue.not_empty_.sleepers();
  fields.closed = queue.closed_ ? 1 : 0;
}

template <typename T>
Condition IdentifyIn(const BlockingQueue<T>& queue, const void* condition) {
  if (condition == &queue.not_empty_.variable_) return Condition::kNotEmpty;
  return condition == &queue.not_full_.variable_ ? Condition::kNotFull : Condition::kNone;
}

inline void DecodeSlots(Count word, Fields& fields) {
  fields.taken = word & ~internal::WorkerSlots::kClosed;
  fields.slots_closed = word == fields.taken ? 0 : 1;
}

class WatchedQueue final : Subject {
 public:
  explicit WatchedQueue(Count capacity)
      : Subject(queue::kSystem, {.capacity = capacity}), queue_(capacity) {}

  void Put() {
    Puts([&] { return queue_.put(0); });
  }
  void TryPut() {
    Puts([&] { return queue_.try_put(0); });
  }
  void PutFor() {
    Puts([&] { return queue_.put_for(0, kAWhile); });
  }
  void Take() {
    Takes([&] { return queue_.take(); });
  }
  void TryTake() {
    Takes([&] { return queue_.try_take(); });
  }
  void TakeFor() {
    Takes([&] { return queue_.take_for(kAWhile); });
  }

  void Drain() {
    Actor call(queue::kDraining);
    call.Returns(queue::kRemoved, std::ssize(queue_.drain()));
  }

  void Close() {
    Actor call(queue::kClosing);
    queue_.close();
    call.ReturnsNothing();
  }

 private:
  static const Variable& Result(QueueStatus status, const Variable& ok, const Variable& gave_up) {
    if (status == QueueStatus::kClosed) return queue::kFoundClosed;
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): variables are all constants.
    return status == QueueStatus::kOk ? ok : gave_up;
  }

  static void Puts(auto put) {
    Actor call(queue::kPutting);
    call.Returns(Result(put(), queue::kPut, queue::kFoundFull));
  }

  static void Takes(auto take) {
    Actor call(queue::kTaking);
    call.Returns(Result(take().status, queue::kRemoved, queue::kFoundEmpty));
  }

  void ReadLocked(Fields& fields) const override { ReadQueue(queue_, fields); }
  Condition Identify(const void* condition) const override { return IdentifyIn(queue_, condition); }

  BlockingQueue<int> queue_;
};

class WatchedSlots final : Subject {
 public:
  explicit WatchedSlots(Count max) : Subject(growth::kSystem, {.max = max}) {}

  void ReserveAndRelease(Count wanted, Count limit) {
    Actor call(growth::kLoading, {.wanted = wanted, .limit = limit});
    const Count granted = slots_.Reserve(wanted, limit);
    if (granted == 0) return call.Returns(growth::kDenied);
    slots_.Release(granted);
    call.ReturnsNothing();
  }

  void Close() {
    Actor call(growth::kClosing);
    slots_.Close();
    call.ReturnsNothing();
  }

 private:
  void Decode(Count word, Fields& fields) const override { DecodeSlots(word, fields); }
  bool IsWord(const void* atomic) const override { return atomic == &slots_.word_; }

  internal::WorkerSlots slots_;
};

enum class Starts { kSucceed, kMayFail };

template <typename Pool>
class WatchedPool final : Subject {
 public:
  WatchedPool(EagerOptions options, Starts starts = Starts::kSucceed)
      : Subject(executor::kSystem, {.core = options.core,
                                    .max = options.max,
                                    .capacity = options.capacity,
                                    .keep = options.core_timeout ? 0 : options.core,
                                    .eager = options.order == Order::kEager,
                                    .grows = 1}),
        starts_(starts),
        pool_(Watching(std::move(options))) {}

  // The first worker always starts, or there would be no pool.
  WatchedPool(const GrowableOptions& options, Starts starts = Starts::kSucceed)
      : Subject(executor::kSystem,
                {.max = options.max, .capacity = options.capacity, .keep = kUnbounded}),
        constructing_(std::in_place, executor::kAdding,
                      Fields{.wanted = options.workers, .limit = options.max}),
        pool_(Watching(options)) {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): it has just been made.
    constructing_->Returns(executor::kAdded, options.workers);
    constructing_.reset();
    starts_ = starts;
  }

  ~WatchedPool() {
    Shutdown();
    Awaits([&] { return pool_.await_termination(), true; });
  }

  // The task calls `body`.
  void Execute(auto body) {
    Actor call(kEntry);
    call.Returns(Result(pool_.execute([body] { observe::Task(), body(); })));
  }
  void Execute() {
    Execute([] {});
  }

  // These two are what the policies' `resubmit` calls.
  void Block(Deadline deadline = kNever) {
    Actor call(kEntry);
    Task task = observe::Task;
    try {
      call.Returns(Result(pool_.dispatcher_.Dispatch(pool_.crew_, task, {deadline})));
    } catch (const SelfDeadlockError&) {
      call.Returns(executor::kFull);
    }
  }

  void DiscardOldest() {
    Actor call(kEntry, {.evicts = 1});
    Task task = observe::Task;
    Task oldest;
    const Outcome outcome = pool_.dispatcher_.Dispatch(pool_.crew_, task, {.evict_into = &oldest});
    call.Returns(oldest && outcome == Outcome::kAccepted ? executor::kSwapped : Result(outcome));
  }

  void AddWorkers(Count count) {
    Actor call(executor::kAdding, {.wanted = count, .limit = settings.max});
    call.Returns(executor::kAdded, pool_.add_workers(count));
  }

  void Prestart() {
    Actor call(executor::kAdding, {.wanted = kUnbounded, .limit = settings.core});
    call.Returns(executor::kAdded, pool_.prestart());
  }

  void Shutdown() {
    Actor call(executor::kClosing);
    pool_.shutdown();
    call.ReturnsNothing();
  }

  void ShutdownNow() {
    Actor call(executor::kDraining);
    call.Returns(executor::kHandedBack, std::ssize(pool_.shutdown_now()));
  }

  void AwaitTerminationFor() {
    Awaits([&] { return pool_.await_termination(kAWhile); });
  }
  void IsTerminated() {
    Awaits([&] { return pool_.is_terminated(); });
  }
  void ReadCounters() { pool_.counters(); }

 private:
  static constexpr const Variable& kEntry =
      std::is_same_v<Pool, EagerExecutor> ? executor::kOffering : executor::kQueueing;

  static const Variable& Result(Outcome outcome) {
    if (outcome == Outcome::kAccepted) return executor::kAccepted;
    if (outcome == Outcome::kShutDown) return executor::kShutDown;
    return outcome == Outcome::kNoThread ? executor::kNoThread : executor::kFull;
  }

  static void Awaits(auto await) {
    Actor call(executor::kAwaiting);
    call.Returns(executor::kSawEnd, await() ? 1 : 0);
  }

  auto Watching(auto options) {
    options.policy = Discard();
    options.hooks.start_thread = [this](std::function<void()> body) {
      if (starts_ == Starts::kMayFail && Choose(2) == 1) {
        observe::FailedStart();
        return std::thread();
      }
      return std::thread([spawned = observe::Start(), body = std::move(body)] {
        Actor worker(spawned);
        body();
        worker.ReturnsNothing();
      });
    };
    return options;
  }

  const internal::Crew& crew() const { return pool_.crew_; }

  void ReadLocked(Fields& fields) const override {
    ReadQueue(crew().queue_, fields);
    fields.workers = crew().workers_;
    fields.busy = crew().busy_;
  }

  Condition Identify(const void* condition) const override {
    if (condition == &crew().changed_) return Condition::kChanged;
    return IdentifyIn(crew().queue_, condition);
  }

  void Decode(Count word, Fields& fields) const override { DecodeSlots(word, fields); }
  bool IsWord(const void* atomic) const override { return atomic == &crew().slots_.word_; }
  void LoadWord() const override { crew().slots_.word_.load(); }

  Starts starts_ = Starts::kSucceed;
  std::optional<Actor> constructing_;
  Pool pool_;
};

}  // namespace poolproof::proofs

#endif  // POOLPROOF_PROOFS_TIE_SUBJECTS_H_
