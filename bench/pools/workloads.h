// The workloads, for any pool with a constructor (core, max), Execute(task) and Finish(), which
// waits for every task. JavaPeers.java repeats them for the Java pools.

#ifndef POOLPROOF_BENCH_POOLS_WORKLOADS_H_
#define POOLPROOF_BENCH_POOLS_WORKLOADS_H_

#include <algorithm>
#include <chrono>
#include <ctime>
#include <latch>
#include <thread>
#include <vector>

namespace poolproof::bench {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

inline constexpr int kEmptyTasks = 1'000'000;
inline constexpr int kBurstTasks = 64;
inline constexpr auto kBurstTaskLength = 10ms;

inline double SecondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

inline double Median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

// Millions of empty tasks a second, from the first submission until the last task has run.
template <typename P>
double Throughput(int producers, int workers) {
  P pool(workers, workers);
  const auto start = Clock::now();
  {
    std::vector<std::jthread> threads(producers);
    for (auto& thread : threads) {
      thread = std::jthread([&] {
        for (int task = 0; task < kEmptyTasks / producers; ++task) pool.Execute([] {});
      });
    }
  }
  pool.Finish();
  return kEmptyTasks / SecondsSince(start) / 1e6;
}

// Milliseconds beyond one task's length that a new pool takes over a burst of sleeping tasks.
template <typename P>
double ColdBurst() {
  std::latch done(kBurstTasks);
  const auto start = Clock::now();
  P pool(2, kBurstTasks);
  for (int task = 0; task < kBurstTasks; ++task) {
    pool.Execute([&done] {
      std::this_thread::sleep_for(kBurstTaskLength);
      done.count_down();
    });
  }
  done.wait();
  const double excess = SecondsSince(start + kBurstTaskLength) * 1e3;
  pool.Finish();
  return excess;
}

// Median microseconds from submission to start, on a pool that has been idle for a millisecond.
template <typename P>
double Latency() {
  std::vector<double> delays(200);
  P pool(2, 2);
  for (double& delay : delays) {
    std::this_thread::sleep_for(1ms);
    pool.Execute([&delay, start = Clock::now()] { delay = SecondsSince(start) * 1e6; });
  }
  pool.Finish();
  return Median(delays);
}

// Milliseconds of CPU that the other threads use in the 100 ms after a task.
template <typename P>
double IdleCpu() {
  const auto others = [] {
    timespec process{};
    timespec self{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &process);
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &self);
    return static_cast<double>(process.tv_sec - self.tv_sec) * 1e3 +
           static_cast<double>(process.tv_nsec - self.tv_nsec) / 1e6;
  };
  P pool(2, 2);
  pool.Execute([] {});
  std::this_thread::sleep_for(10ms);
  const double before = others();
  std::this_thread::sleep_for(100ms);
  const double used = others() - before;
  pool.Finish();
  return std::max(used, 0.0);
}

// One figure for each workload, in the order of the report's columns.
template <typename P>
std::vector<double> MeasureAll() {
  return {Throughput<P>(1, 2), Throughput<P>(4, 4), ColdBurst<P>(), Latency<P>(), IdleCpu<P>()};
}

}  // namespace poolproof::bench

#endif  // POOLPROOF_BENCH_POOLS_WORKLOADS_H_
