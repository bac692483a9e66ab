// expect: verified in printed
// expect: verified in summed
// expect: assertion in summed-and-bounded
// expect: crash in rate
// expect: verified in rate-guarded
// expect: verified in histogram
// expect: assertion in histogram-bounded
// expect: incomplete in seed
// expect: verified in bad-arguments
// What else programs do with times.

#include <algorithm>
#include <array>
#include <atomic>
#include <cassert>
#include <cerrno>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <iostream>
#include <string>
#include <string_view>
#include <thread>

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

Clock::duration TimeTask() {
  const auto start = Clock::now();
  std::this_thread::yield();
  return Clock::now() - start;
}

void Print() {
  const Clock::duration elapsed = TimeTask();
  std::printf("%d ms\n", static_cast<int>(elapsed / 1ms % 1000));
  std::cout << std::to_string(elapsed / 1us)
            << 100 / std::chrono::duration<double>(elapsed).count();
}

void Sum(bool is_bounded) {
  std::atomic<int64_t> total = 0;
  std::atomic<bool> stop = false;
  double average = 0;
  {
    const std::jthread worker([&] {
      while (!stop) {
        const Clock::duration elapsed = TimeTask();
        total.fetch_add(elapsed / 1us, std::memory_order_relaxed);
        average = 0.9 * average + 0.1 * std::chrono::duration<double>(elapsed).count();
      }
    });
    total += TimeTask() / 1us;
    stop = true;
  }
  std::printf("%f\n", average);
  assert(total >= 0 && (!is_bounded || total < 1000));
}

void PrintRate(bool is_guarded) {
  const int64_t elapsed = TimeTask() / 1ms;
  if (!is_guarded || elapsed > 0) std::cout << 1000 / elapsed;
}

void CountInBucket(bool expects_quick) {
  std::array<int, 4> counts = {};
  ++counts[std::min<int64_t>(TimeTask() / 10ms, 3)];
  assert(!expects_quick || counts[2] == 0);
}

void Seed() {
  const auto seed = static_cast<uint64_t>(Clock::now().time_since_epoch().count());
  assert((seed ^ seed >> 7) != 12345);
}

void PassBadArguments() {
  timespec time = {0, 1'000'000'000};
  assert(nanosleep(&time, nullptr) == -1 && errno == EINVAL);
  time = {-1, 0};
  assert(clock_nanosleep(CLOCK_MONOTONIC, 0, &time, nullptr) == EINVAL);
  assert(clock_gettime(99, &time) == -1 && errno == EINVAL);
}

int main(int, char** argv) {
  const std::string_view scenario = argv[1];
  if (scenario == "printed") Print();
  if (scenario.starts_with("summed")) Sum(scenario != "summed");
  if (scenario.starts_with("rate")) PrintRate(scenario != "rate");
  if (scenario.starts_with("histogram")) CountInBucket(scenario != "histogram");
  if (scenario == "seed") Seed();
  if (scenario == "bad-arguments") PassBadArguments();
}
