// Clocks and sleeping.

#include <sys/time.h>
#include <unistd.h>

#include <chrono>
#include <ctime>

#include "checker/intercept/intercept.h"

// The clocks are always inlined, so that the machine can tell whose code reads them.
namespace poolproof::intercept {
extern "C" {

[[gnu::always_inline]] int clock_gettime(clockid_t, timespec* time) noexcept {
  const Instant now = ReadClock();
  *time = {now / kNanosecondsPerSecond, now % kNanosecondsPerSecond};
  return 0;
}

[[gnu::always_inline]] int gettimeofday(timeval* time, void*) noexcept {
  const Instant now = ReadClock();
  *time = {now / kNanosecondsPerSecond, now % kNanosecondsPerSecond / 1000};
  return 0;
}

[[gnu::always_inline]] time_t time(time_t* result) noexcept {
  const time_t now = ReadClock() / kNanosecondsPerSecond;
  if (result != nullptr) *result = now;
  return now;
}

int clock_nanosleep(clockid_t, int flags, const timespec* time, timespec*) {
  SleepUntil((flags & TIMER_ABSTIME) != 0 ? Nanoseconds(time) : After(Nanoseconds(time)));
  return 0;
}

int nanosleep(const timespec* duration, timespec*) {
  return clock_nanosleep(CLOCK_MONOTONIC, 0, duration, nullptr);
}

int usleep(useconds_t microseconds) {
  SleepUntil(After(int64_t{microseconds} * 1000));
  return 0;
}

unsigned sleep(unsigned seconds) {
  SleepUntil(After(Nanoseconds(seconds, 0)));
  return 0;
}

}  // extern "C"
}  // namespace poolproof::intercept

namespace std::chrono {

[[gnu::always_inline]] steady_clock::time_point steady_clock::now() noexcept {
  return time_point(duration(poolproof::kernel::ReadClock()));
}

[[gnu::always_inline]] system_clock::time_point system_clock::now() noexcept {
  return time_point(duration(poolproof::kernel::ReadClock()));
}

}  // namespace std::chrono
