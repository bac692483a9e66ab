// expect: verified in busy
// expect: verified in watchdog
// expect: assertion in watchdog-of-a-hang
// expect: verified in timer-and-watchdog
// expect: verified in polling-a-timed-wait
// expect: assertion in band
// expect: assertion in sleeps-add-up
// expect: assertion in due-during-a-sleep
// expect: livelock in endless
// options: --timeouts-last
// Time passes only by sleeps and timeouts, unless a loop has no other way out.

#include <atomic>
#include <cassert>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string_view>
#include <thread>

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

std::atomic<bool> done = false;

void Spin() {
  const auto end = Clock::now() + 20ms;
  while (Clock::now() < end) {
  }
  done = true;
}

void WaitInVain() {
  std::mutex mutex;
  std::condition_variable never;
  std::unique_lock lock(mutex);
  never.wait_for(lock, 500ms, [] { return false; });
  done = true;
}

void Watch(void (*work)()) {
  const auto start = Clock::now();
  const std::jthread worker(work);
  while (!done) {
    assert(Clock::now() - start < 5s);
    std::this_thread::sleep_for(100ms);
  }
}

void ReachBand() {
  const auto start = Clock::now();
  for (auto waited = 0ns; waited < 5s; waited = Clock::now() - start) assert(waited < 100ms);
}

void SleepOften() {
  const auto start = Clock::now();
  for (int round = 0; round < 10; ++round) std::this_thread::sleep_for(10ms);
  assert(Clock::now() - start < 50ms);
}

void SleepPastWait() {
  const std::jthread waiter(WaitInVain);
  std::this_thread::sleep_for(1s);
  assert(!done);
}

void ReportForEver() {
  for (auto last = Clock::now(); !done;) {
    if (Clock::now() - last > 1s) last = Clock::now();
  }
}

int main(int, char** argv) {
  const std::string_view scenario = argv[1];
  if (scenario == "busy") Spin();
  if (scenario == "watchdog") Watch([] { done = true; });
  if (scenario == "watchdog-of-a-hang") Watch([] {});
  if (scenario == "timer-and-watchdog") Watch(Spin);
  if (scenario == "polling-a-timed-wait") Watch(WaitInVain);
  if (scenario == "band") ReachBand();
  if (scenario == "sleeps-add-up") SleepOften();
  if (scenario == "due-during-a-sleep") SleepPastWait();
  if (scenario == "endless") ReportForEver();
}
