// The published eager executors. Each makes the queue's offer decline while the pool could grow, so
// that the JDK's third step starts a worker. docs/published-designs.md lists their defects.

#ifndef POOLPROOF_MODELS_PUBLISHED_EAGER_DESIGNS_H_
#define POOLPROOF_MODELS_PUBLISHED_EAGER_DESIGNS_H_

#include <atomic>

#include "models/published/java_queue.h"
#include "models/published/jdk_executor.h"

namespace poolproof::published {

// Dubbo's offer alone. A task that loses the race for the last worker slot is refused.
class EagerWithoutRetry : public JdkExecutor {
 public:
  using JdkExecutor::JdkExecutor;

 protected:
  virtual bool HasIdleWorker(int size) { return ActiveCount() < size; }

  bool Offer(const Runnable& task) override {
    const int size = PoolSize();
    if (!HasIdleWorker(size) && size < options().max) return false;
    return queue().Offer(task);
  }
};

// Dubbo from 3.0.6. Only a handler that throws leads to the second chance.
class Dubbo306 : public EagerWithoutRetry {
 public:
  using EagerWithoutRetry::EagerWithoutRetry;

  Ending Execute(const Runnable& task) override {
    const Ending ending = JdkExecutor::Execute(task);
    return ending == Ending::kThrew && Retry(task) ? Ending::kAccepted : ending;
  }

 private:
  // Dubbo's retryOffer and Tomcat's force: two separate steps, and no re-check after them.
  bool Retry(const Runnable& task) { return !IsShutDown() && queue().Offer(task); }
};

// Dubbo up to 3.0.5, which counts submitted tasks in place of active workers.
class Dubbo305 : public Dubbo306 {
 public:
  using Dubbo306::Dubbo306;

  Ending Execute(const Runnable& task) override {
    ++submitted_;
    const Ending ending = Dubbo306::Execute(task);
    if (ending == Ending::kThrew) --submitted_;
    return ending;
  }

 protected:
  bool HasIdleWorker(int size) override { return submitted() < size; }
  void AfterExecute() override { --submitted_; }

  // Includes the task being offered.
  int submitted() const { return submitted_.load(); }

 private:
  std::atomic<int> submitted_ = 0;
};

// Tomcat counts and retries as Dubbo up to 3.0.5 does.
class Tomcat final : public Dubbo305 {
 public:
  explicit Tomcat(const JdkOptions& options) : Dubbo305(options) { PrestartCore(); }

 protected:
  // It reads the size afresh for each test.
  bool Offer(const Runnable& task) override {
    if (PoolSizeWithoutLock() == options().max) return queue().Offer(task);
    if (const int tasks = submitted(); tasks <= PoolSizeWithoutLock()) return queue().Offer(task);
    if (PoolSizeWithoutLock() < options().max) return false;
    return queue().Offer(task);
  }

  bool NeedsReplacement(int count) override {
    return JdkExecutor::NeedsReplacement(count) || !queue().IsEmpty();
  }
};

}  // namespace poolproof::published

#endif  // POOLPROOF_MODELS_PUBLISHED_EAGER_DESIGNS_H_
