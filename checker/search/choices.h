#ifndef POOLPROOF_CHECKER_SEARCH_CHOICES_H_
#define POOLPROOF_CHECKER_SEARCH_CHOICES_H_

#include <algorithm>
#include <span>

#include "checker/machine/machine.h"

namespace poolproof {

// Makes the given choices, and then the ordinary ones.
class GivenChoices final : public Chooser {
 public:
  explicit GivenChoices(std::span<const uint32_t> choices) : choices_(choices) {}

  uint32_t Choose(uint32_t count) override {
    const uint32_t choice = made_ < choices_.size() ? choices_[made_] : 0;
    ++made_;
    in_range_ &= choice < count;
    return choice < count ? choice : 0;
  }

  // Whether the step asked for just these.
  bool fitted() const { return in_range_ && made_ == choices_.size(); }

 private:
  const std::span<const uint32_t> choices_;
  size_t made_ = 0;
  bool in_range_ = true;
};

// Runs the thread if it can run, and returns whether it could and took the given choices.
inline bool RunAsGiven(Machine& machine, Slot slot, std::span<const uint32_t> choices) {
  const Runnables runnables = machine.threads().FindRunnable();
  const auto runnable = std::ranges::find(runnables, slot, &Runnable::slot);
  if (runnable == runnables.end()) return false;
  GivenChoices chooser(choices);
  machine.Run(*runnable, chooser);
  return chooser.fitted();
}

// A spurious wake-up never rescues a deadlock.
inline bool IsDeadlock(const Runnables& runnables) {
  return std::ranges::all_of(runnables, [](const Runnable& runnable) {
    return runnable.readiness == Readiness::kOnlySpuriously;
  });
}

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_CHOICES_H_
