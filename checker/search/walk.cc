#include "checker/search/walk.h"

#include <random>
#include <utility>

#include "checker/search/execution.h"

namespace poolproof {
namespace {

constexpr uint64_t kQuietWork = 1000;

class Walker final : public Scheduler {
 public:
  Walker(const Machine& machine, Budget& budget) : machine_(machine), budget_(budget) {}

  uint32_t Choose(uint32_t count) override { return random_() % count; }

  std::optional<Runnable> Pick(const Runnables& runnables) override {
    if (machine_.step().work >= end_ || budget_.Spent()) return std::nullopt;
    return runnables[Choose(runnables.size())];
  }

  bool GoesOn(const Step& step) override {
    if (std::exchange(lessons_, machine_.lesson_count()) != lessons_) end_ = step.work + kQuietWork;
    return true;
  }

 private:
  const Machine& machine_;
  Budget& budget_;
  uint64_t lessons_ = 0;
  uint64_t end_ = machine_.step().work + kQuietWork;
  std::minstd_rand random_;
};

}  // namespace

uint64_t LearnByWalking(Machine& machine, Budget& budget) {
  Walker walker(machine, budget);
  const Checkpoint start = machine.Save();
  for (uint64_t steps = 0;; machine.Restore(start)) {
    const Ending ending = Execute(machine, walker);
    steps += ending.steps;
    if (!ending.program_ended) return steps;
  }
}

}  // namespace poolproof
