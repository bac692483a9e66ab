// How much time and memory a search may use.

#ifndef POOLPROOF_CHECKER_SEARCH_BUDGET_H_
#define POOLPROOF_CHECKER_SEARCH_BUDGET_H_

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <string>

#include "checker/search/strategy.h"

namespace poolproof {

struct Progress {
  double seconds = 0;
  uint64_t states = 0;
  uint64_t depth = 0;
  uint64_t megabytes = 0;
};

// Starts the clock, and turns Ctrl-C and SIGTERM into the end of the budget.
class Budget {
 public:
  // `on_progress` is called several times a second.
  Budget(double seconds, uint64_t megabytes, std::function<void(const Progress&)> on_progress);

  // Cheap enough to ask at every step.
  bool Spent() {
    if (--calls_until_check_ == 0) Check();
    return shared_->cause.load(std::memory_order_relaxed) != Cause::kNone;
  }
  // After work that took much longer than a step does.
  void CheckSoon() { calls_until_check_ = 1; }
  // Each process of a team counts its own memory.
  void BecomeJob(uint32_t job) { job_ = job; }
  void ForgetJob(uint32_t job) { shared_->private_bytes[job] = 0; }

  // Empty unless the budget is spent.
  std::string reason() const;
  double elapsed_seconds() const;

  Progress progress;

 private:
  enum class Cause { kNone, kTime, kMemory, kInterrupt };
  struct Shared {
    std::atomic<Cause> cause;
    std::atomic<uint64_t> private_bytes[kMaxJobs];
  };

  void Check();

  const double seconds_;
  const uint64_t megabytes_;
  const std::function<void(const Progress&)> on_progress_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Shared* const shared_;
  uint32_t job_ = 0;
  double next_measurement_ = 0.02;
  uint32_t calls_until_check_ = 1;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_BUDGET_H_
