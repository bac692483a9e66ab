// expect: verified in remaining
// expect: assertion in remaining-rounded-down
// expect: verified in budget
// expect: verified in periodic
// expect: verified in periodic-wait
// expect: verified in catching-up
// expect: verified in sums-while-polling
// expect: verified in sums
// expect: assertion in sums-too-short
// expect: verified in keep-alive
// expect: deadlock in keep-alive-unchecked
// expect: verified in timers
// expect: assertion in timers-unchecked
// expect: verified in deadline-in-timespec
// expect: assertion in longest-wait
// expect: verified in heartbeat
// expect: assertion in heartbeat-read-late
// expect: livelock in only-while-early
// The usual ways to wait for a time, and the usual slips in them.

#include <pthread.h>

#include <atomic>
#include <cassert>
#include <cerrno>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <queue>
#include <string_view>
#include <thread>
#include <vector>

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

std::mutex mutex;
std::condition_variable changed;
std::atomic<bool> stop = false;

template <typename Unit>
void WaitForWhatRemains() {
  const auto deadline = Clock::now() + 5s;
  const std::jthread other([] { changed.notify_one(); });
  std::unique_lock lock(mutex);
  while (changed.wait_for(lock, std::chrono::duration_cast<Unit>(deadline - Clock::now())) ==
         std::cv_status::no_timeout) {
  }
  assert(Clock::now() >= deadline);
}

void SpendBudget() {
  std::unique_lock lock(mutex);
  for (Clock::duration left = 100ms; left > 0ms;) {
    const auto start = Clock::now();
    changed.wait_for(lock, left);
    left -= Clock::now() - start;
  }
}

void TickPeriodically() {
  const std::jthread ticker([] {
    const auto start = Clock::now();
    for (auto next = start + 10ms; !stop; next += 10ms) {
      std::this_thread::sleep_until(next);
      assert(Clock::now() >= next && Clock::now() - start >= 10ms);
    }
  });
  std::this_thread::sleep_for(60s);
  stop = true;
}

// Each spurious wake-up moves the deadline further from the present.
void WaitPeriodically() {
  const std::jthread ticker([] {
    std::unique_lock lock(mutex);
    for (auto next = Clock::now(); !stop; next += 10ms) changed.wait_until(lock, next);
  });
  stop = true;
}

void CatchUp() {
  auto next = Clock::now() + 10ms;
  std::this_thread::sleep_until(next);
  const auto now = Clock::now();
  while (next <= now) next += 10ms;
  assert(next > now);
}

void PollSleeper() {
  const auto start = Clock::now();
  const std::jthread sleeper([] {
    std::this_thread::sleep_for(500ms);
    std::this_thread::sleep_for(500ms);
    stop = true;
  });
  while (!stop) std::this_thread::sleep_for(1ms);
  assert(Clock::now() - start >= 1s);
}

void SleepThrice(Clock::duration least) {
  const auto start = Clock::now();
  for (int round = 0; round < 3; ++round) std::this_thread::sleep_for(10ms);
  assert(Clock::now() - start >= least);
}

void RetireWhenIdle(bool checks_for_work) {
  static std::chrono::milliseconds keep_alive = 250ms;
  bool has_work = false;
  bool has_worker = true;
  const std::jthread worker([&] {
    const auto idle_since = Clock::now();
    std::unique_lock lock(mutex);
    for (;; changed.wait_for(lock, 10ms)) {
      const auto idle = Clock::now() - idle_since;
      if (has_work && (checks_for_work || idle < keep_alive || idle > 2 * keep_alive)) {
        has_work = false;
        changed.notify_all();
      }
      if (idle >= keep_alive) break;
    }
    has_worker = false;
  });
  std::unique_lock lock(mutex);
  has_work = has_worker;
  changed.wait(lock, [&] { return !has_work; });
}

void RunTimers(bool checks_time) {
  std::priority_queue<Clock::time_point, std::vector<Clock::time_point>, std::greater<>> timers;
  const std::jthread runner([&] {
    std::unique_lock lock(mutex);
    for (int left = 2; left > 0;) {
      changed.wait(lock, [&] { return !timers.empty(); });
      const Clock::time_point first = timers.top();
      changed.wait_until(lock, first);
      if (checks_time && Clock::now() < timers.top()) continue;
      assert(Clock::now() >= timers.top());
      timers.pop();
      --left;
    }
  });
  for (const auto delay : {50ms, 20ms}) {
    const std::lock_guard lock(mutex);
    timers.push(Clock::now() + delay);
    changed.notify_one();
  }
}

void WaitUntilTimespec() {
  timespec deadline = {};
  clock_gettime(CLOCK_REALTIME, &deadline);
  deadline.tv_nsec += 10'000'000;
  if (deadline.tv_nsec >= 1'000'000'000) {
    deadline.tv_nsec -= 1'000'000'000;
    ++deadline.tv_sec;
  }
  const std::lock_guard lock(mutex);
  while (pthread_cond_timedwait(changed.native_handle(), mutex.native_handle(), &deadline) == 0) {
  }
  timespec now = {};
  clock_gettime(CLOCK_REALTIME, &now);
  assert(now.tv_sec > deadline.tv_sec ||
         (now.tv_sec == deadline.tv_sec && now.tv_nsec >= deadline.tv_nsec));
}

// The deadline wraps round into the past.
void WaitLongest() {
  const auto deadline = Clock::now() + Clock::duration::max();
  assert(Clock::now() < deadline);
}

int64_t Milliseconds() { return Clock::now().time_since_epoch() / 1ms; }

void WatchHeartbeat(bool reads_beat_first) {
  std::atomic<int64_t> beat = Milliseconds();
  const std::jthread worker([&] {
    while (!stop) beat = Milliseconds();
  });
  const int64_t early = beat.load();
  const int64_t now = Milliseconds();
  assert(now >= (reads_beat_first ? early : beat.load()));
  stop = true;
}

void SpinUnlessEarly() {
  const auto deadline = Clock::now() + 1s;
  while (Clock::now() > deadline) std::this_thread::sleep_for(1ms);
}

int main(int, char** argv) {
  const std::string_view scenario = argv[1];
  if (scenario == "remaining") WaitForWhatRemains<Clock::duration>();
  if (scenario == "remaining-rounded-down") WaitForWhatRemains<std::chrono::milliseconds>();
  if (scenario == "budget") SpendBudget();
  if (scenario == "periodic") TickPeriodically();
  if (scenario == "periodic-wait") WaitPeriodically();
  if (scenario == "catching-up") CatchUp();
  if (scenario == "sums-while-polling") PollSleeper();
  if (scenario == "sums") SleepThrice(30ms);
  if (scenario == "sums-too-short") SleepThrice(31ms);
  if (scenario.starts_with("keep-alive")) RetireWhenIdle(scenario == "keep-alive");
  if (scenario.starts_with("timers")) RunTimers(scenario == "timers");
  if (scenario == "deadline-in-timespec") WaitUntilTimespec();
  if (scenario == "longest-wait") WaitLongest();
  if (scenario.starts_with("heartbeat")) WatchHeartbeat(scenario == "heartbeat");
  if (scenario == "only-while-early") SpinUnlessEarly();
}
