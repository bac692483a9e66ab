// The algorithm of the JDK's ThreadPoolExecutor: core, then queue, then max. The eager designs
// override the same few steps that they override in Java.
//
// It has two sizes. Admission uses the count in `control_`. The eager designs read the size of the
// worker set, which lags that count both when a worker starts and when it exits.
//
// Left out: shutdownNow, tasks that throw, and threads that fail to start.

#ifndef POOLPROOF_MODELS_PUBLISHED_JDK_EXECUTOR_H_
#define POOLPROOF_MODELS_PUBLISHED_JDK_EXECUTOR_H_

#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>
#include <utility>

#include "models/published/java_queue.h"

namespace poolproof::published {

struct JdkOptions {
  int core;
  int max;
  int capacity;
  KeepAlive keep_alive;
  bool handler_throws;  // Otherwise the rejection handler discards the task in silence.
};

// How execute ended. kThrew stands for RejectedExecutionException.
enum class Ending { kAccepted, kDiscarded, kThrew };

// The run state and the worker count, which change together in one atomic word.
class ControlWord {
 public:
  enum class State { kRunning, kShutdown, kTerminated };

  struct Value {
    State state;
    int count;
  };

  Value Load() const { return Unpack(word_.load()); }
  void Decrement() { --word_; }

  bool Replace(Value seen, Value next) {
    int expected = Pack(seen);
    return word_.compare_exchange_strong(expected, Pack(next));
  }

 private:
  static constexpr int kCounts = 1000;

  static int Pack(Value value) { return static_cast<int>(value.state) * kCounts + value.count; }
  static Value Unpack(int word) { return {static_cast<State>(word / kCounts), word % kCounts}; }

  std::atomic<int> word_ = 0;
};

class JdkExecutor {
 public:
  explicit JdkExecutor(const JdkOptions& options) : options_(options), queue_(options.capacity) {}

  // Requires JoinThreads().
  virtual ~JdkExecutor() = default;

  virtual Ending Execute(const Runnable& task) {
    Control seen = control_.Load();
    if (seen.count < options_.core) {
      if (AddWorker(task, options_.core)) return Ending::kAccepted;
      seen = control_.Load();
    }
    if (seen.state == State::kRunning && Offer(task)) return Recheck(task);
    return AddWorker(task, options_.max) ? Ending::kAccepted : Reject();
  }

  void Shutdown() {
    {
      const std::lock_guard lock(main_lock_);
      while (true) {
        const Control seen = control_.Load();
        if (seen.state != State::kRunning) break;
        if (control_.Replace(seen, {State::kShutdown, seen.count})) break;
      }
      InterruptIdleWorkers(/*only_one=*/false);
    }
    TryTerminate();
  }

  void AwaitTermination() {
    std::unique_lock lock(main_lock_);
    terminated_.wait(lock, [this] { return control_.Load().state == State::kTerminated; });
  }

  // Stands in for the garbage collector. Requires termination.
  void JoinThreads() {
    for (Worker& worker : workers_) worker.thread.join();
  }

  int PoolSize() {
    const std::lock_guard lock(main_lock_);
    return PoolSizeWithoutLock();
  }

 protected:
  virtual bool Offer(const Runnable& task) { return queue_.Offer(task); }
  virtual void AfterExecute() {}

  // Whether a worker that has just left must be replaced, given how many are left.
  virtual bool NeedsReplacement(int count) {
    const int least = options_.core == 0 && !queue_.IsEmpty() ? 1 : options_.core;
    return count < least;
  }

  int PoolSizeWithoutLock() const {
    return control_.Load().state == State::kTerminated ? 0 : set_size_.load();
  }

  int ActiveCount() {
    const std::lock_guard lock(main_lock_);
    int active = 0;
    for (const Worker& worker : workers_) active += worker.in_set && worker.locked ? 1 : 0;
    return active;
  }

  void PrestartCore() {
    while (AddWorker({}, options_.core)) continue;
  }

  bool IsShutDown() const { return control_.Load().state != State::kRunning; }
  const JdkOptions& options() const { return options_; }
  JavaQueue& queue() { return queue_; }

 private:
  using Control = ControlWord::Value;
  using State = ControlWord::State;

  struct Worker {
    std::atomic<bool> locked = true;  // Until its thread begins, and then during each task.
    bool interrupted = false;
    bool in_set = true;
    std::thread thread;
  };

  // Since the offer began, the pool may have shut down or lost its last worker.
  Ending Recheck(const Runnable& task) {
    const Control seen = control_.Load();
    if (seen.state != State::kRunning && Withdraw(task)) return Reject();
    if (seen.count == 0) AddWorker({}, options_.max);
    return Ending::kAccepted;
  }

  bool Withdraw(const Runnable& task) {
    const bool removed = queue_.Remove(task);
    TryTerminate();
    return removed;
  }

  Ending Reject() const { return options_.handler_throws ? Ending::kThrew : Ending::kDiscarded; }

  // After shutdown, a worker may start only to drain the queue.
  static bool Admits(Control seen, const Runnable& first) {
    return seen.state == State::kRunning || (seen.state == State::kShutdown && !first);
  }

  bool AddWorker(const Runnable& first, int limit) {
    Control seen;
    do {
      seen = control_.Load();
      if (!Admits(seen, first) || (seen.state == State::kShutdown && queue_.IsEmpty()))
        return false;
      if (seen.count >= limit) return false;
    } while (!control_.Replace(seen, {seen.state, seen.count + 1}));

    if (StartWorker(first)) return true;
    control_.Decrement();
    TryTerminate();
    return false;
  }

  bool StartWorker(const Runnable& first) {
    const std::lock_guard lock(main_lock_);
    if (!Admits(control_.Load(), first)) return false;
    Worker& worker = workers_.emplace_back();
    ++set_size_;
    worker.thread =
        std::thread([this, &worker, task = first]() mutable { Work(worker, std::move(task)); });
    return true;
  }

  void Work(Worker& self, Runnable task) {
    self.locked = false;
    if (task) RunTask(self, std::move(task));
    while (Runnable next = GetTask(self)) RunTask(self, std::move(next));
    Exit(self);
  }

  void RunTask(Worker& self, Runnable&& task) {
    self.locked = true;
    std::exchange(task, {}).body();
    AfterExecute();
    self.locked = false;
  }

  // Returns no task once it has taken this worker off the count.
  Runnable GetTask(Worker& self) {
    bool timed_out = false;
    while (true) {
      const Control seen = control_.Load();
      if (seen.state != State::kRunning && queue_.IsEmpty()) {
        control_.Decrement();
        return {};
      }
      const bool above_core = seen.count > options_.core;
      if (above_core && timed_out && (seen.count > 1 || queue_.IsEmpty())) {
        if (control_.Replace(seen, {seen.state, seen.count - 1})) return {};
        continue;
      }
      JavaQueue::Polled polled =
          queue_.Poll(above_core ? options_.keep_alive : std::nullopt, self.interrupted);
      if (polled.task) return std::move(polled.task);
      timed_out = polled.timed_out;
    }
  }

  void Exit(Worker& self) {
    {
      const std::lock_guard lock(main_lock_);
      self.in_set = false;
      --set_size_;
    }
    TryTerminate();
    const Control seen = control_.Load();
    if (seen.state != State::kTerminated && NeedsReplacement(seen.count)) {
      AddWorker({}, options_.max);
    }
  }

  void TryTerminate() {
    while (true) {
      const Control seen = control_.Load();
      if (seen.state != State::kShutdown || !queue_.IsEmpty()) return;
      const std::lock_guard lock(main_lock_);
      if (seen.count != 0) return InterruptIdleWorkers(/*only_one=*/true);
      if (control_.Replace(seen, {State::kTerminated, 0})) {
        return terminated_.notify_all();
      }
    }
  }

  // Requires the main lock.
  void InterruptIdleWorkers(bool only_one) {
    for (Worker& worker : workers_) {
      if (!worker.in_set) continue;
      if (!worker.locked) queue_.Interrupt(worker.interrupted);
      if (only_one) return;
    }
  }

  const JdkOptions options_;
  JavaQueue queue_;
  ControlWord control_;
  std::atomic<int> set_size_ = 0;  // Changes under the main lock.
  std::mutex main_lock_;           // Guards what follows.
  std::list<Worker> workers_;      // Every worker there has been.
  std::condition_variable terminated_;
};

}  // namespace poolproof::published

#endif  // POOLPROOF_MODELS_PUBLISHED_JDK_EXECUTOR_H_
