// Clocks and sleeping.

#include <sys/time.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <ctime>

#include "checker/intercept/intercept.h"

// The clocks are always inlined, so that a reading is placed in the code that asks for it.
namespace poolproof::intercept {
namespace {

// Linux has no clock 10. Negative numbers name the processor time of other threads.
bool IsClock(clockid_t clock) { return clock <= CLOCK_TAI && clock != 10; }

int Fail(int error) {
  errno = error;
  return -1;
}

// Returns 0 or an error number.
int CheckSleep(clockid_t clock, const timespec* time) {
  if (!IsClock(clock) || clock == CLOCK_THREAD_CPUTIME_ID) return EINVAL;
  if (clock == CLOCK_MONOTONIC_RAW || clock == CLOCK_REALTIME_COARSE ||
      clock == CLOCK_MONOTONIC_COARSE) {
    return ENOTSUP;
  }
  if (time == nullptr) return EFAULT;
  const bool is_valid =
      time->tv_sec >= 0 && time->tv_nsec >= 0 && time->tv_nsec < kNanosecondsPerSecond;
  return is_valid ? 0 : EINVAL;
}

}  // namespace

extern "C" {

[[gnu::always_inline]] int clock_gettime(clockid_t clock, timespec* time) noexcept {
  if (!IsClock(clock) && !ReplaysFormatOne()) return Fail(EINVAL);
  const Instant now = ReadClock();
  *time = {now / kNanosecondsPerSecond, now % kNanosecondsPerSecond};
  return 0;
}

[[gnu::always_inline]] int timespec_get(timespec* time, int base) noexcept {
  return base == TIME_UTC && clock_gettime(CLOCK_REALTIME, time) == 0 ? base : 0;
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

double difftime(time_t later, time_t earlier) noexcept {
  return static_cast<double>(later - earlier);
}

int clock_nanosleep(clockid_t clock, int flags, const timespec* time, timespec*) {
  const int error = ReplaysFormatOne() ? 0 : CheckSleep(clock, time);
  if (error != 0) return error;
  SleepUntil((flags & TIMER_ABSTIME) != 0 ? Nanoseconds(time) : After(Nanoseconds(time)));
  return 0;
}

int nanosleep(const timespec* duration, timespec*) {
  const int error = clock_nanosleep(CLOCK_MONOTONIC, 0, duration, nullptr);
  return error == 0 ? 0 : Fail(error);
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
