// Forked processes that share one search. Each has its own machine, at the same addresses.

#ifndef POOLPROOF_CHECKER_SEARCH_TEAM_H_
#define POOLPROOF_CHECKER_SEARCH_TEAM_H_

#include <sys/types.h>

#include <atomic>
#include <vector>

#include "checker/search/budget.h"
#include "checker/search/explorer.h"

namespace poolproof {

class Team {
 public:
  // Forks `jobs` - 1 helpers, which explore until the search is done or the team ends.
  Team(uint32_t jobs, Explorer& explorer, Budget& budget);
  Team(const Team&) = delete;
  // Waits for the helpers, and merges in the blocks that they covered.
  ~Team();

  // Between steps: gives work to an idle process, or waits for some. False when none is left.
  bool Share() {
    if (shared_->idle.load(std::memory_order_relaxed) == 0 && !explorer_.done()) return true;
    return Trade();
  }

  bool helper_found_failure() const { return shared_->failed.load(std::memory_order_relaxed); }

 private:
  struct Shared {
    SpinLock lock;
    std::atomic<uint32_t> idle;
    std::atomic<uint32_t> work_size;  // Of the work on offer, if any.
    std::atomic<bool> over;
    std::atomic<bool> failed;
  };

  bool Trade();
  [[noreturn]] void Help(uint32_t job) noexcept;
  void CheckHelpersLive();

  const uint32_t jobs_;
  Explorer& explorer_;
  Budget& budget_;
  SharedArena arena_;
  Shared* const shared_ = arena_.New<Shared>();
  uint32_t* const work_ = arena_.New<uint32_t>(UINT32_MAX);
  std::atomic<uint8_t>* const covered_;
  std::vector<pid_t> helpers_;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_SEARCH_TEAM_H_
