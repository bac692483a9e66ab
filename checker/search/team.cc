#include "checker/search/team.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <stdexcept>
#include <system_error>

#include "checker/abi/hooks.h"

namespace poolproof {

Team::Team(uint32_t jobs, Explorer& explorer, Budget& budget)
    : jobs_(jobs),
      explorer_(explorer),
      budget_(budget),
      covered_(arena_.New<std::atomic<uint8_t>>(poolproof_program.block_count)) {
  for (uint32_t job = 1; job < jobs; ++job) {
    const pid_t helper = fork();
    if (helper < 0) throw std::system_error(errno, std::generic_category(), "cannot start a job");
    if (helper == 0) Help(job);
    helpers_.push_back(helper);
  }
}

Team::~Team() {
  shared_->over = true;
  for (const pid_t helper : helpers_) waitpid(helper, nullptr, 0);
  for (uint32_t job = 1; job < jobs_; ++job) budget_.ForgetJob(job);
  for (size_t block = 0; block < poolproof_program.block_count; ++block) {
    poolproof_program.covered[block] |= covered_[block];
  }
}

// An exception must end the helper, not unwind into the code of the process that forked it.
void Team::Help(uint32_t job) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  budget_.BecomeJob(job);
  helpers_.clear();
  explorer_.BecomeWriter(job);
  while (!shared_->over.load(std::memory_order_relaxed) && !budget_.Spent() && Share()) {
    if (explorer_.Advance()) shared_->failed = true;
  }
  for (size_t block = 0; block < poolproof_program.block_count; ++block) {
    covered_[block] |= poolproof_program.covered[block];
  }
  _exit(0);
}

bool Team::Trade() {
  if (explorer_.can_give() && shared_->work_size == 0) {
    const std::lock_guard lock(shared_->lock);
    if (shared_->work_size == 0 && shared_->idle > 0) {
      const std::vector<uint32_t> work = explorer_.GiveWork();
      std::ranges::copy(work, work_);
      shared_->work_size = work.size();
    }
  }
  while (explorer_.done()) {
    ++shared_->idle;
    std::vector<uint32_t> work;
    for (uint32_t attempt = 0; work.empty(); ++attempt) {
      if (shared_->over || budget_.Spent()) return false;
      if (attempt > 1000) {
        CheckHelpersLive();
        usleep(200);
      }
      sched_yield();
      const std::lock_guard lock(shared_->lock);
      work.assign(work_, work_ + shared_->work_size.exchange(0));
      if (!work.empty()) --shared_->idle;
      if (shared_->idle == jobs_) shared_->over = true;
    }
    explorer_.TakeWork(work);
  }
  return true;
}

// A helper that was killed took part of the search with it.
void Team::CheckHelpersLive() {
  for (const pid_t helper : helpers_) {
    siginfo_t end = {};
    waitid(P_PID, helper, &end, WEXITED | WNOHANG | WNOWAIT);
    if (end.si_pid != 0 && end.si_code != CLD_EXITED) {
      throw std::runtime_error("a job of the search was killed");
    }
  }
}

}  // namespace poolproof
