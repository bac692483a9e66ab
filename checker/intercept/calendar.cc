// Dates. The functions without _r share one result, as in glibc, so threads can race on it.

#include <ctime>

#include "checker/intercept/library.h"

using namespace poolproof::intercept;

tm* CompiledUniversal(const time_t* time, tm* date) noexcept POOLPROOF_COMPILED(gmtime_r);
tm* CompiledLocal(const time_t* time, tm* date) noexcept POOLPROOF_COMPILED(localtime_r);
time_t CompiledFromUniversal(tm* date) noexcept POOLPROOF_COMPILED(timegm);
time_t CompiledFromLocal(tm* date) noexcept POOLPROOF_COMPILED(mktime);

namespace {

tm shared_date;

constexpr size_t kTextSize = 26;
char shared_text[kTextSize];

void TouchToNormalise(tm* date) {
  TouchToCopy(date, sizeof *date);
  TouchToWrite(date, sizeof *date);
}

}  // namespace

extern "C" {

tm* gmtime_r(const time_t* time, tm* date) noexcept {
  TouchToRead(time, sizeof *time);
  TouchToWrite(date, sizeof *date);
  return CompiledUniversal(time, date);
}

tm* localtime_r(const time_t* time, tm* date) noexcept {
  TouchToRead(time, sizeof *time);
  TouchToWrite(date, sizeof *date);
  return CompiledLocal(time, date);
}

time_t timegm(tm* date) noexcept {
  TouchToNormalise(date);
  return CompiledFromUniversal(date);
}

time_t mktime(tm* date) noexcept {
  TouchToNormalise(date);
  return CompiledFromLocal(date);
}

size_t strftime(char* out, size_t size, const char* format, const tm* date) noexcept {
  return FormatTime(out, size, format, date);
}

char* asctime_r(const tm* date, char* out) noexcept {
  return strftime(out, kTextSize, "%a %b %e %T %Y\n", date) != 0 ? out : nullptr;
}

// NOLINTBEGIN(bugprone-unsafe-functions): these are those functions.
char* ctime_r(const time_t* time, char* out) noexcept {
  tm date;
  return asctime_r(localtime_r(time, &date), out);
}

tm* gmtime(const time_t* time) noexcept { return gmtime_r(time, &shared_date); }
tm* localtime(const time_t* time) noexcept { return localtime_r(time, &shared_date); }
char* asctime(const tm* date) noexcept { return asctime_r(date, shared_text); }
char* ctime(const time_t* time) noexcept { return asctime(localtime(time)); }
// NOLINTEND(bugprone-unsafe-functions)

}  // extern "C"
