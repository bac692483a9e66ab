// expect: assertion in nanoseconds-early
// expect: verified in nanoseconds
// expect: assertion in microseconds-early
// expect: verified in microseconds
// expect: assertion in seconds-early
// expect: verified in seconds
// expect: assertion in timespec-early
// expect: verified in timespec
// expect: assertion in timeval-early
// expect: verified in timeval
// expect: assertion in int-early
// expect: verified in int
// expect: assertion in ticks-early
// expect: verified in ticks
// expect: assertion in double-early
// expect: verified in double
// expect: assertion in float-early
// expect: verified in float
// expect: assertion in long-double-early
// expect: verified in long-double
// A pause of two seconds is measured in each unit. The early ones end at any wake-up.

#include <sys/time.h>

#include <cassert>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <ctime>
#include <mutex>
#include <string_view>
#include <thread>

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

std::mutex mutex;
std::condition_variable changed;
bool ends_early = false;

void Pause() {
  std::unique_lock lock(mutex);
  if (ends_early) {
    changed.wait_for(lock, 2s);
  } else {
    changed.wait_for(lock, 2s, [] { return false; });
  }
}

template <typename Unit>
auto Now() {
  return std::chrono::duration_cast<Unit>(Clock::now().time_since_epoch()).count();
}

template <typename Unit>
Unit TimePause() {
  const auto start = Clock::now();
  Pause();
  return std::chrono::duration_cast<Unit>(Clock::now() - start);
}

int64_t MillisecondsByTimespec() {
  timespec now = {};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
}

void Measure(std::string_view unit) {
  if (unit.starts_with("nanoseconds")) {
    assert(TimePause<std::chrono::nanoseconds>() >= 2s);
  } else if (unit.starts_with("microseconds")) {
    const int64_t due = Now<std::chrono::microseconds>() + 2'000'000;
    Pause();
    assert(Now<std::chrono::microseconds>() >= due);
  } else if (unit.starts_with("seconds")) {
    const time_t start = time(nullptr);
    Pause();
    assert(difftime(time(nullptr), start) >= 2);
  } else if (unit.starts_with("timespec")) {
    const int64_t start = MillisecondsByTimespec();
    Pause();
    assert(MillisecondsByTimespec() - start >= 2000);
  } else if (unit.starts_with("timeval")) {
    timeval start = {};
    timeval end = {};
    gettimeofday(&start, nullptr);
    Pause();
    gettimeofday(&end, nullptr);
    assert((end.tv_sec - start.tv_sec) * 1'000'000 + (end.tv_usec - start.tv_usec) >= 2'000'000);
  } else if (unit.starts_with("int")) {
    static int elapsed = 0;
    elapsed = static_cast<int>(TimePause<std::chrono::milliseconds>().count());
    Pause();
    assert(elapsed >= 2000);
  } else if (unit.starts_with("ticks")) {
    const auto start = static_cast<uint32_t>(Now<std::chrono::milliseconds>());
    Pause();
    assert(static_cast<uint32_t>(Now<std::chrono::milliseconds>()) - start >= 2000);
  } else if (unit.starts_with("double")) {
    const double start = Now<std::chrono::duration<double>>();
    Pause();
    assert(Now<std::chrono::duration<double>>() - start > 1.9);
  } else if (unit.starts_with("float")) {
    assert(TimePause<std::chrono::duration<float>>().count() * 1000 > 1999.5F);
  } else {
    assert(TimePause<std::chrono::nanoseconds>() >= 1.5s);
  }
}

int main(int, char** argv) {
  const std::string_view scenario = argv[1];
  ends_early = scenario.ends_with("-early");
  std::thread timer(Measure, scenario);
  changed.notify_one();
  timer.join();
}
