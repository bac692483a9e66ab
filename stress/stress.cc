#include "stress/stress.h"

#include <execinfo.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <charconv>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <random>
#include <span>
#include <string_view>
#include <thread>

#include "checker/model.h"
#include "stress/native_model.h"

// Null unless a sanitizer is linked. NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] void __sanitizer_symbolize_pc(void*, const char*, char*, std::size_t);
extern "C" [[gnu::weak]] void __sanitizer_set_death_callback(void (*)());
// NOLINTEND(bugprone-reserved-identifier)

namespace poolproof::stress {
namespace {

using Clock = std::chrono::steady_clock;

// A fixed buffer, because a dying sanitizer may read it from any thread and cannot allocate.
std::array<char, 1024> description;
std::uint32_t round_seed = 0;

// Filled by a signal handler, for one thread at a time.
std::array<void*, 64> stack;
std::atomic<int> stack_depth = 0;

[[clang::no_sanitize("thread")]] void ReportRound() {
  std::fprintf(stderr, "in the round of POOLPROOF_SEED=%u %s\n", round_seed, description.data());
}

std::uint32_t Setting(const char* name, std::uint32_t otherwise) {
  const char* const set = std::getenv(name);
  if (set == nullptr) return otherwise;
  const std::string_view text = set;
  std::uint32_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end()) {
    Fail((std::string(name) + " must be a whole number below 2^32, but is '" + set + "'").c_str());
  }
  return value;
}

void CaptureOwnStack(int) { stack_depth = backtrace(stack.data(), stack.size()); }

void PrintCapturedStack() {
  if (__sanitizer_symbolize_pc == nullptr) {
    backtrace_symbols_fd(stack.data(), stack_depth, STDERR_FILENO);
    return;
  }
  for (void* const frame : std::span(stack.data(), stack_depth)) {
    // One string for each inlined call, then an empty one.
    std::array<char, 8192> lines{};
    __sanitizer_symbolize_pc(frame, "%f %s:%l", lines.data(), lines.size() - 2);
    for (const char* line = lines.data(); *line != 0; line += std::strlen(line) + 1) {
      std::fprintf(stderr, "  %s\n", line);
    }
  }
}

void PrintOtherStacks() {
  CaptureOwnStack(0);  // The first call allocates, which a signal handler must not.
  std::signal(SIGUSR1, CaptureOwnStack);
  for (const pid_t thread : OtherThreads()) {
    std::fprintf(stderr, "thread %d:\n", thread);
    stack_depth = 0;
    tgkill(getpid(), thread, SIGUSR1);
    // A sanitizer's own thread blocks signals, and never answers.
    const auto give_up = Clock::now() + std::chrono::seconds(1);
    while (stack_depth == 0 && Clock::now() < give_up) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    PrintCapturedStack();
  }
}

class Watchdog {
 public:
  explicit Watchdog(std::chrono::seconds limit) : limit_(limit), thread_([this] { Watch(); }) {}

  ~Watchdog() {
    {
      const std::lock_guard lock(mutex_);
      done_ = true;
    }
    finished_.notify_one();
    thread_.join();
  }

  void StartRound() {
    const std::lock_guard lock(mutex_);
    deadline_ = Clock::now() + limit_;
  }

 private:
  static constexpr unsigned kSecondsToReport = 120;

  void Watch() {
    std::unique_lock lock(mutex_);
    while (!done_) {
      if (Clock::now() >= deadline_) {
        // A sanitizer that deadlocked while reporting a crash would block this thread too.
        alarm(kSecondsToReport);
        PrintOtherStacks();
        Fail("watchdog: a round is stuck; each thread's stack is above");
      }
      finished_.wait_until(lock, Clock::time_point(deadline_));
    }
  }

  const std::chrono::seconds limit_;
  std::mutex mutex_;  // Guards the next two.
  Clock::time_point deadline_ = Clock::now() + limit_;
  bool done_ = false;
  std::condition_variable finished_;
  std::thread thread_;
};

}  // namespace

void Repeat(int rounds, const std::function<void()>& round) {
  const auto first_seed = Setting("POOLPROOF_SEED", std::random_device()());
  const auto soak_end = Clock::now() + std::chrono::seconds(Setting("POOLPROOF_SOAK_SECONDS", 0));
  Watchdog watchdog(std::chrono::seconds(Setting("POOLPROOF_WATCHDOG_SECONDS", 60)));
  std::fprintf(stderr, "POOLPROOF_SEED=%u\n", first_seed);
  OnFailure(ReportRound);
  if (__sanitizer_set_death_callback != nullptr) __sanitizer_set_death_callback(ReportRound);
  std::int64_t done = 0;
  for (; done < rounds || Clock::now() < soak_end; ++done) {
    watchdog.StartRound();
    round_seed = static_cast<std::uint32_t>(first_seed + done);
    Describe("");
    Seed(round_seed);
    round();
  }
  OnFailure(nullptr);
  CheckReached();
  std::fprintf(stderr, "%s rounds passed\n", std::to_string(done).c_str());
}

void Describe(const std::string& round) {
  std::snprintf(description.data(), description.size(), "%s", round.c_str());
}

}  // namespace poolproof::stress
