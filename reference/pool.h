// Pool: the lifecycle that GrowablePool and EagerExecutor share.
//
//   running --shutdown, shutdown_now--> shut down --the last worker retires--> terminated
//
// Requires: when the destructor starts, only the pool's own tasks are still calling the pool.
//
// Guarantees: no-lost-task, clean-shutdown and survives-faults. Any thread may call any method,
// except that a worker must not destroy its own pool or await its termination.
//
// Memory ordering: a submission happens before its task runs, and every task happens before
// `await_termination` or the destructor returns.

#ifndef POOLPROOF_REFERENCE_POOL_H_
#define POOLPROOF_REFERENCE_POOL_H_

#include <atomic>
#include <functional>
#include <future>
#include <stdexcept>
#include <stop_token>
#include <type_traits>
#include <utility>
#include <vector>

#include "reference/bounds.h"
#include "reference/crew.h"
#include "reference/hooks.h"
#include "reference/outcome.h"
#include "reference/rejection.h"
#include "reference/task.h"

namespace poolproof {

// Dispatcher decides where a task goes: `Outcome Dispatch(Crew&, Task&, WhenFull) const`. It is a
// member, not a virtual function, because tasks may still submit while the destructor drains.
template <typename Dispatcher>
class Pool {
 public:
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  // A refusal, returned or thrown, leaves the task in `task`.
  Outcome execute(Task&& task) {
    RequireTask(task);
    const Outcome outcome = dispatcher_.Dispatch(crew_, task, {});
    return outcome == Outcome::kAccepted ? outcome : Reject(task, outcome);
  }

  // The future holds the result or the exception. If the task is refused without an exception, or
  // is handed back and dropped, it holds std::future_errc::broken_promise.
  template <typename F, typename Result = std::invoke_result_t<std::decay_t<F>&>>
  std::future<Result> submit(F&& function) {
    RequireTask(function);
    std::packaged_task<Result()> task(std::forward<F>(function));
    std::future<Result> future = task.get_future();
    execute(std::move(task));
    return future;
  }

  // Refuses new tasks and wakes blocked submitters. Accepted tasks still run. Does not wait.
  void shutdown() {
    auto guard = crew_.Lock();
    crew_.Close(guard);
  }

  // Shuts down, requests a stop on stop_token(), and returns the queued tasks, oldest first.
  std::vector<Task> shutdown_now() {
    std::vector<Task> not_started = CloseAndDrain();
    stop_.request_stop();  // Runs the user's stop callbacks, so the lock must be free.
    return not_started;
  }

  std::stop_token stop_token() const { return stop_.get_token(); }

  // Both throw SelfDeadlockError on one of the pool's own workers.
  void await_termination() { crew_.AwaitTermination(kNever); }
  [[nodiscard]] bool await_termination(Timeout timeout) {
    return crew_.AwaitTermination(timeout.FromNow());
  }

  bool is_shutdown() const { return crew_.Lock().closed(); }
  bool is_terminated() const { return crew_.IsTerminated(crew_.Lock()); }

  Counters counters() const {
    Counters counters = crew_.Snapshot();
    counters.rejected = rejected_.load();
    return counters;
  }

 protected:
  Pool(Dispatcher dispatcher, const internal::CrewLimits& limits, RejectionPolicy policy,
       Hooks hooks)
      : dispatcher_(dispatcher), policy_(std::move(policy)), crew_(limits, std::move(hooks)) {
    if (!policy_) throw std::invalid_argument("poolproof: the rejection policy is empty");
  }

  // Drains and joins. On one of the pool's own workers, SelfDeadlockError ends the program.
  ~Pool() {
    shutdown();
    await_termination();
  }

  const Dispatcher& dispatcher() const { return dispatcher_; }
  internal::Crew& crew() { return crew_; }

 private:
  template <typename F>
  static void RequireTask(const F& task) {
    if (Task::IsNull(task)) throw std::invalid_argument("poolproof: the task is empty");
  }

  Outcome Reject(Task& task, Outcome why) {
    ++rejected_;
    return policy_({task, why, [this, &task](WhenFull when_full) {
                      RequireTask(task);
                      return dispatcher_.Dispatch(crew_, task, when_full);
                    }});
  }

  std::vector<Task> CloseAndDrain() {
    auto guard = crew_.Lock();
    crew_.Close(guard);
    return guard.Drain();
  }

  const Dispatcher dispatcher_;
  const RejectionPolicy policy_;
  std::stop_source stop_;
  std::atomic<Count> rejected_ = 0;
  mutable internal::Crew crew_;
};

}  // namespace poolproof

#endif  // POOLPROOF_REFERENCE_POOL_H_
