// Between numbers and text, and the mathematics that returns a result through a pointer.

#include <charconv>
#include <cstddef>

#include "checker/intercept/library.h"

using namespace poolproof::intercept;

// A function that reads `text` and may write `*end`.
#define POOLPROOF_PARSER(Number, name, parameters, arguments)               \
  Number Compiled_##name parameters noexcept POOLPROOF_COMPILED(name);      \
  Number StandIn_##name parameters noexcept asm(#name);                     \
  Number StandIn_##name parameters noexcept {                               \
    TouchString(text);                                                      \
    if (end != nullptr) TouchToWrite(static_cast<void*>(end), sizeof *end); \
    return WithErrno([&] { return Compiled_##name arguments; });            \
  }
#define POOLPROOF_INTEGER_PARSER(Number, name) \
  POOLPROOF_PARSER(Number, name, (const char* text, char** end, int base), (text, end, base))
#define POOLPROOF_REAL_PARSER(Number, name) \
  POOLPROOF_PARSER(Number, name, (const char* text, char** end), (text, end))

POOLPROOF_INTEGER_PARSER(long, strtol)
POOLPROOF_INTEGER_PARSER(long long, strtoll)
POOLPROOF_INTEGER_PARSER(unsigned long, strtoul)
POOLPROOF_INTEGER_PARSER(unsigned long long, strtoull)
POOLPROOF_REAL_PARSER(float, strtof)
POOLPROOF_REAL_PARSER(double, strtod)
POOLPROOF_REAL_PARSER(long double, strtold)

// A function of one number that writes `*part`.
#define POOLPROOF_SPLITTER(Number, name, Part)                             \
  Number Compiled_##name(Number, void*) noexcept POOLPROOF_COMPILED(name); \
  Number StandIn_##name(Number, void*) noexcept asm(#name);                \
  Number StandIn_##name(Number value, void* part) noexcept {               \
    TouchToWrite(part, sizeof(Part));                                      \
    return Compiled_##name(value, part);                                   \
  }

POOLPROOF_SPLITTER(float, frexpf, int)
POOLPROOF_SPLITTER(double, frexp, int)
POOLPROOF_SPLITTER(long double, frexpl, int)
POOLPROOF_SPLITTER(float, modff, float)
POOLPROOF_SPLITTER(double, modf, double)
POOLPROOF_SPLITTER(long double, modfl, long double)

int CompiledRandom(unsigned* seed) noexcept POOLPROOF_COMPILED(rand_r);

extern "C" {

int rand_r(unsigned* seed) noexcept {
  TouchToRead(seed, sizeof *seed);
  TouchToWrite(seed, sizeof *seed);
  return CompiledRandom(seed);
}

}  // extern "C"

namespace {

// How much is written is known only afterwards, so it is first written elsewhere.
template <typename Write>
std::to_chars_result ToChars(char* first, char* last, Write write) {
  const size_t room = last - first;
  char* const scratch = static_cast<char*>(Allocate(room, 1));
  TouchToWrite(scratch, room);
  const std::to_chars_result result = write(scratch, scratch + room);
  const size_t length = result.ptr - scratch;
  __builtin_memcpy(first, scratch, length);
  Free(scratch);
  return {first + length, result.ec};
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
// `code` is the type's letter in a linker's name.
#define POOLPROOF_CHARCONV(Real, code)                                                            \
  to_chars_result Compiled(char*, char*,                                                          \
                           Real) noexcept POOLPROOF_COMPILED(_ZSt8to_charsPcS_##code);            \
  to_chars_result Compiled(char*, char*, Real, chars_format) noexcept POOLPROOF_COMPILED(         \
      _ZSt8to_charsPcS_##code##St12chars_format);                                                 \
  to_chars_result Compiled(char*, char*, Real, chars_format, int) noexcept POOLPROOF_COMPILED(    \
      _ZSt8to_charsPcS_##code##St12chars_formati);                                                \
  from_chars_result Compiled(                                                                     \
      const char*, const char*, Real*,                                                            \
      chars_format) noexcept POOLPROOF_COMPILED(_ZSt10from_charsPKcS0_R##code##St12chars_format); \
  to_chars_result to_chars(char* first, char* last, Real value) noexcept {                        \
    return ToChars(first, last, [&](char* a, char* b) { return Compiled(a, b, value); });         \
  }                                                                                               \
  to_chars_result to_chars(char* first, char* last, Real value, chars_format format) noexcept {   \
    return ToChars(first, last, [&](char* a, char* b) { return Compiled(a, b, value, format); }); \
  }                                                                                               \
  to_chars_result to_chars(char* first, char* last, Real value, chars_format format,              \
                           int digits) noexcept {                                                 \
    return ToChars(first, last,                                                                   \
                   [&](char* a, char* b) { return Compiled(a, b, value, format, digits); });      \
  }                                                                                               \
  from_chars_result from_chars(const char* first, const char* last, Real& value,                  \
                               chars_format format) noexcept {                                    \
    Real parsed = 0;                                                                              \
    TouchToCopy(first, last - first);                                                             \
    TouchToWrite(&parsed, sizeof parsed);                                                         \
    const from_chars_result result = Compiled(first, last, &parsed, format);                      \
    if (result.ec == errc{}) value = parsed;                                                      \
    return result;                                                                                \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace std {

POOLPROOF_CHARCONV(float, f)
POOLPROOF_CHARCONV(double, d)
POOLPROOF_CHARCONV(long double, e)

}  // namespace std
