// The hand-made pool: a blocking queue, workers added by compare-and-swap, and a rejection policy.
//
// The original has every Defect at once, and some mask others. This one has the single defect it is
// given, and is repaired elsewhere. Each Has(...) marks a place where the original goes wrong.

#ifndef POOLPROOF_MODELS_PUBLISHED_HAND_MADE_POOL_H_
#define POOLPROOF_MODELS_PUBLISHED_HAND_MADE_POOL_H_

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "models/published/defect.h"

namespace poolproof::published {

using Job = std::function<void()>;

class HandMadeQueue {
 public:
  // Decides what becomes of a job that met a full queue, and returns whether it will run.
  using Policy = std::function<bool(HandMadeQueue&, Job&)>;

  HandMadeQueue(int capacity, Defect defect) : capacity_(capacity), defect_(defect) {}

  // Returns no job once the queue is empty and `running` is clear.
  Job Poll(const std::atomic<bool>& running) {
    std::unique_lock lock(mutex_);
    not_empty_.wait(lock, [&] { return !jobs_.empty() || !running; });
    if (jobs_.empty()) return nullptr;
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    not_full_.notify_one();  // Sound: one place is free, and only producers wait here.
    return job;
  }

  bool Put(Job& job) {
    std::unique_lock lock(mutex_);
    not_full_.wait(lock, [this] { return !MustWait(); });
    return Push(job);
  }

  bool PutFor(Job& job, std::chrono::microseconds timeout) {
    if (Has(Defect::kShortTimeout))
      timeout = std::chrono::floor<std::chrono::milliseconds>(timeout);
    std::unique_lock lock(mutex_);
    return not_full_.wait_for(lock, timeout, [this] { return !MustWait(); }) && Push(job);
  }

  bool PutWithPolicy(const Policy& policy, Job& job) {
    std::unique_lock lock(mutex_);
    if (!MustWait()) return Push(job);
    if (!Has(Defect::kPolicyUnderLock)) lock.unlock();
    return policy(*this, job);
  }

  void TurnAwayProducers() {
    const std::lock_guard lock(mutex_);
    closed_ = !Has(Defect::kExecuteAfterShutdown);
    if (!Has(Defect::kProducersHang)) not_full_.notify_all();
  }

  void WakeConsumers() {
    const std::lock_guard lock(mutex_);
    not_empty_.notify_all();
  }

 private:
  bool Has(Defect defect) const { return defect_ == defect; }
  bool MustWait() const { return !closed_ && std::ssize(jobs_) == capacity_; }

  bool Push(Job& job) {
    if (closed_) return false;
    jobs_.push_back(std::move(job));
    not_empty_.notify_one();
    return true;
  }

  const int capacity_;
  const Defect defect_;
  std::mutex mutex_;  // Guards what follows.
  std::list<Job> jobs_;
  bool closed_ = false;
  std::condition_variable not_empty_;
  std::condition_variable not_full_;
};

struct HandMadeOptions {
  int workers;
  int max;
  int capacity;
  HandMadeQueue::Policy policy;
  std::function<std::thread(std::function<void()>)> start_thread;
  Defect defect;
};

class HandMadePool {
 public:
  explicit HandMadePool(HandMadeOptions options)
      : options_(std::move(options)),
        queue_(options_.capacity, options_.defect),
        count_(std::clamp(options_.workers, 1, options_.max)) {
    StartWorkers(count_);
  }

  // A Java program, too, ends only when its workers have.
  ~HandMadePool() {
    Shutdown();
    for (Worker& worker : workers_) worker.thread.join();
  }

  bool Execute(Job job) { return queue_.PutWithPolicy(options_.policy, job); }

  int AddWorkers(int wanted) {
    if (!Has(Defect::kUncheckedCount)) wanted = std::clamp(wanted, 0, options_.max);
    // Sound, though the count is read twice: the compare-and-swap vouches for the second reading.
    while (count_.load() != options_.max) {
      int seen = count_.load();
      const int sum = static_cast<int>(static_cast<unsigned>(seen) + wanted);  // Java's int wraps.
      const int granted = sum >= options_.max ? options_.max - seen : wanted;
      if (count_.compare_exchange_strong(seen, std::min(sum, options_.max))) {
        return StartWorkers(granted);
      }
    }
    return 0;
  }

  void Shutdown() {
    queue_.TurnAwayProducers();
    const std::lock_guard lock(mutex_);
    shut_down_ = true;
    for (Worker& worker : workers_) {
      worker.running = false;
      if (Has(Defect::kEqualWorkers)) break;  // The set kept the first of its equal members.
    }
    if (!Has(Defect::kWakesNobody)) queue_.WakeConsumers();
  }

  int Workers() {
    const std::lock_guard lock(mutex_);
    return static_cast<int>(workers_.size());
  }

 private:
  struct Worker {
    std::atomic<bool> running = true;
    std::thread thread;
  };

  bool Has(Defect defect) const { return options_.defect == defect; }

  int StartWorkers(int reserved) {
    const std::lock_guard lock(mutex_);
    int started = 0;
    if (!shut_down_ || Has(Defect::kGrowsAfterShutdown)) {
      while (started < reserved && StartWorker()) ++started;
    }
    if (started < reserved && !Has(Defect::kNoRollBack)) count_ -= reserved - started;
    return started;
  }

  bool StartWorker() {
    Worker& worker = workers_.emplace_back();
    try {
      worker.thread = options_.start_thread([this, &worker] { Work(worker); });
      return true;
    } catch (const std::system_error&) {
      workers_.pop_back();
      return false;
    }
  }

  void Work(Worker& self) {
    while (!Has(Defect::kAbandonsQueue) || self.running) {
      const Job job = queue_.Poll(self.running);
      if (!job || (Has(Defect::kDropsTakenJob) && !self.running)) return;
      try {
        job();
      } catch (...) {
        if (Has(Defect::kThrowKillsWorker)) return;
      }
    }
  }

  const HandMadeOptions options_;
  HandMadeQueue queue_;
  std::atomic<int> count_;
  std::mutex mutex_;  // Guards what follows.
  std::list<Worker> workers_;
  bool shut_down_ = false;
};

}  // namespace poolproof::published

#endif  // POOLPROOF_MODELS_PUBLISHED_HAND_MADE_POOL_H_
