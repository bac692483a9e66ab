#include "checker/search/budget.h"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <utility>

#include "checker/machine/pages.h"

namespace poolproof {
namespace {

volatile std::sig_atomic_t interrupted = 0;

}  // namespace

Budget::Budget(double seconds, uint64_t megabytes, std::function<void(const Progress&)> on_progress)
    : seconds_(seconds),
      megabytes_(megabytes),
      on_progress_(std::move(on_progress)),
      shared_(ReserveShared<Shared>()) {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = 1; });
}

double Budget::elapsed_seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Budget::Check() {
  calls_until_check_ = 64;
  progress.seconds = elapsed_seconds();
  if (interrupted != 0) shared_->cause = Cause::kInterrupt;
  if (progress.seconds > seconds_) shared_->cause = Cause::kTime;
  if (progress.seconds < next_measurement_) return;
  next_measurement_ = progress.seconds + 0.02;

  uint64_t size = 0;
  uint64_t resident = 0;
  uint64_t shared = 0;
  std::ifstream("/proc/self/statm") >> size >> resident >> shared;
  shared_->private_bytes[job_] = (resident - shared) * getpagesize();
  uint64_t bytes = shared * getpagesize();
  for (const auto& private_bytes : shared_->private_bytes) bytes += private_bytes;
  progress.megabytes = bytes >> 20;
  if (progress.megabytes > megabytes_) shared_->cause = Cause::kMemory;
  if (job_ == 0 && on_progress_) on_progress_(progress);
}

std::string Budget::reason() const {
  switch (shared_->cause) {
    case Cause::kTime:
      return fmt::format("the time limit of {} s was reached", seconds_);
    case Cause::kMemory:
      return fmt::format("the memory limit of {} MB was reached", megabytes_);
    case Cause::kInterrupt:
      return "the search was interrupted";
    default:
      return "";
  }
}

}  // namespace poolproof
