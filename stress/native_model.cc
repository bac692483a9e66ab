// Everything shared here is a relaxed atomic, since a lock would order the threads under test.

#include "stress/native_model.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <random>
#include <string>
#include <thread>

#include "checker/model.h"

namespace poolproof {
namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;
constexpr std::chrono::microseconds kFirstPause(10);
constexpr std::chrono::microseconds kLongestPause(10'000);

std::atomic<std::uint32_t> current_seed = 0;
std::atomic<std::uint32_t> draws = 0;
std::atomic<void (*)()> failure_report = nullptr;

class PointSet {
 public:
  void Insert(const char* point) {
    for (auto& cell : cells_) {
      const char* held = cell.load(kRelaxed);
      if (held == nullptr && cell.compare_exchange_strong(held, point, kRelaxed)) return;
      if (held == point) return;
    }
    Fail("too many distinct points; pass string literals to Reach and MustReach");
  }

  std::vector<std::string> Take() {
    std::vector<std::string> points;
    for (auto& cell : cells_) {
      if (const char* point = cell.exchange(nullptr, kRelaxed)) points.emplace_back(point);
    }
    return points;
  }

 private:
  std::array<std::atomic<const char*>, 256> cells_{};
};

PointSet reached;
PointSet required;

// Each other thread's id and context-switch counts, or nothing unless all are asleep.
std::optional<std::string> Sleepers() {
  std::string sleepers;
  for (const pid_t thread : stress::OtherThreads()) {
    const std::string id = std::to_string(thread);
    std::string status;
    std::getline(std::ifstream("/proc/self/task/" + id + "/status"), status, '\0');
    const size_t counts = status.rfind("\nvoluntary_ctxt_switches:");
    if (counts == std::string::npos || status.find("\nState:\tS") == std::string::npos) {
      return std::nullopt;
    }
    sleepers.append(id).append(status, counts);
  }
  return sleepers;
}

}  // namespace

int Choose(int count) {
  Check(count > 0, "Choose needs a positive count");
  std::seed_seq mixer{current_seed.load(kRelaxed), draws.fetch_add(1, kRelaxed)};
  std::array<std::uint32_t, 4> words{};
  mixer.generate(words.begin(), words.end());
  return static_cast<int>(words[0] % count);
}

// One pass could see each thread asleep at a different moment. Two equal passes show that none ran
// in between, so all were asleep at once.
//
// ThreadSanitizer drops a race if the earlier access has left its history, and a busy thread takes
// over the history of those that have ended. So the passes must be few and cheap.
void AwaitOthersBlocked() {
  for (auto pause = kFirstPause;; pause = std::min(2 * pause, kLongestPause)) {
    std::this_thread::sleep_for(pause);
    const auto first = Sleepers();
    if (first && first == Sleepers()) return;
  }
}

long AddToTally(long& tally, long amount) {
  return __atomic_add_fetch(&tally, amount, __ATOMIC_RELAXED);
}

void Fail(const char* message) {
  std::fprintf(stderr, "FAILED %s\n", message);
  if (const auto report = failure_report.load(kRelaxed)) report();
  std::_Exit(EXIT_FAILURE);
}

void Reach(const char* point) { reached.Insert(point); }
void MustReach(const char* point) { required.Insert(point); }

namespace stress {

void Seed(std::uint32_t seed) {
  current_seed.store(seed, kRelaxed);
  draws.store(0, kRelaxed);
}

void CheckReached() {
  const std::vector<std::string> points = reached.Take();
  for (const std::string& point : required.Take()) {
    Check(std::ranges::count(points, point) != 0, ("no round reached: " + point).c_str());
  }
}

void OnFailure(void (*report)()) { failure_report.store(report, kRelaxed); }

std::vector<pid_t> OtherThreads() {
  std::vector<pid_t> threads;
  const pid_t self = gettid();
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/task")) {
    const pid_t thread = std::stoi(entry.path().filename());
    if (thread != self) threads.push_back(thread);
  }
  return threads;
}

}  // namespace stress
}  // namespace poolproof
