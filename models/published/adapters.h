// The published designs, attached to the oracles. The design is picked at run time, since each
// adapter type costs a compilation of every oracle.

#ifndef POOLPROOF_MODELS_PUBLISHED_ADAPTERS_H_
#define POOLPROOF_MODELS_PUBLISHED_ADAPTERS_H_

#include <functional>
#include <memory>
#include <thread>
#include <utility>

#include "checker/model.h"
#include "models/oracles/reference_adapters.h"
#include "models/oracles/scenario.h"
#include "models/published/hand_made_pool.h"
#include "models/published/jdk_executor.h"

namespace poolproof::published {

template <typename Design>
JdkExecutor* Make(const JdkOptions& options) {
  return new Design(options);
}

struct JavaAdapter {
  static constexpr bool kBounded = true;
  static constexpr bool kGrowsOnDemand = true;
  static constexpr bool kEager = true;  // Asked of the JDK too, to show the difference.

  static inline JdkExecutor* (*make)(const JdkOptions&) = nullptr;

  explicit JavaAdapter(const oracles::Scenario& scenario)
      : pool(make({.core = scenario.core,
                   .max = scenario.max,
                   .capacity = scenario.capacity,
                   .keep_alive = scenario.keep_alive,
                   .handler_throws = scenario.policy == oracles::Policy::kThrow})) {
    Check(
        scenario.policy == oracles::Policy::kThrow || scenario.policy == oracles::Policy::kDiscard,
        "bad scenario: this design's policy is throw or discard");
  }

  ~JavaAdapter() {
    Shutdown();
    AwaitTermination();
    pool->JoinThreads();
  }

  bool Execute(std::function<void()> task) {
    return pool->Execute(Runnable::New(std::move(task))) == Ending::kAccepted;
  }

  void Shutdown() { pool->Shutdown(); }
  void AwaitTermination() { pool->AwaitTermination(); }
  int Workers() { return pool->PoolSize(); }

  const std::unique_ptr<JdkExecutor> pool;
};

inline HandMadeQueue::Policy HandMadePolicy(oracles::Policy policy) {
  Check(policy != oracles::Policy::kDiscardOldest, "bad scenario: this design lacks that policy");
  return [policy](HandMadeQueue& queue, Job& job) {
    if (policy == oracles::Policy::kBlock) return queue.Put(job);
    if (policy == oracles::Policy::kBlockFor) return queue.PutFor(job, oracles::kPatience);
    if (policy != oracles::Policy::kCallerRuns) return false;
    job();
    return true;
  };
}

struct HandMadeAdapter : HandMadePool {
  static constexpr bool kBounded = true;
  static constexpr bool kCanBlock = true;

  static inline Defect defect = Defect::kNone;

  explicit HandMadeAdapter(const oracles::Scenario& scenario)
      : HandMadePool({.workers = scenario.core,
                      .max = scenario.max,
                      .capacity = scenario.capacity,
                      .policy = HandMadePolicy(scenario.policy),
                      .start_thread = scenario.start_thread ? scenario.start_thread : StartThread,
                      .defect = defect}) {}

  static std::thread StartThread(Job body) { return std::thread(std::move(body)); }
};

}  // namespace poolproof::published

#endif  // POOLPROOF_MODELS_PUBLISHED_ADAPTERS_H_
