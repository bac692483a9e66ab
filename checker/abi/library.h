// What the stand-ins for the C and C++ libraries need of the machine.
//
// Compiled code tells the machine nothing. So it is given the program's memory only here, or by a
// stand-in that has first touched each byte that it will use. None of these lets another thread
// run.

#ifndef POOLPROOF_CHECKER_ABI_LIBRARY_H_
#define POOLPROOF_CHECKER_ABI_LIBRARY_H_

#include <cstdarg>
#include <cstddef>
#include <cstdint>

#include "checker/abi/layout.h"

struct tm;

// Names the compiled function that a stand-in of the same name hides.
#define POOLPROOF_COMPILED_PREFIX "compiled."
#define POOLPROOF_COMPILED(name) asm(POOLPROOF_COMPILED_PREFIX #name)

// Holds the library's objects that are constructed before the program's own: see Prebuilt.
#define POOLPROOF_PREBUILT_SECTION "poolproof.prebuilt"

namespace poolproof {

// std::cin is given this address, where nothing exists, so that every use of it is seen.
inline constexpr uint64_t kStandardInputSize = 4096;
inline constexpr Address kStandardInput = kStacksStart - 2 * kStandardInputSize;

}  // namespace poolproof

namespace poolproof::kernel {

// Accesses that compiled code is about to make. Bytes that it reads must be set.
void TouchToRead(const void* bytes, size_t size) noexcept;
void TouchToWrite(void* bytes, size_t size) noexcept;

// A read of bytes that may be unset, such as a field that the call does not need.
void TouchToCopy(const void* bytes, size_t size) noexcept;

// Reads up to the terminator or the limit, whichever is first, and returns the length.
size_t TouchString(const char* text, size_t limit = SIZE_MAX) noexcept;

// Allocate and Free, for the program. A block must go back the way it came, at the size it had.
enum class Allocator : uint32_t { kMalloc, kNew, kNewArray };
inline constexpr size_t kUnknownSize = SIZE_MAX;
void* AllocateWith(Allocator allocator, size_t size, size_t alignment) noexcept;
void FreeWith(Allocator allocator, void* block, size_t size) noexcept;

// Returns the errno of compiled code, which is not the program's, and clears it.
int TakeErrno() noexcept;

// As fwrite and fflush. Any stream but stdout and stderr is unsupported.
void Print(void* stream, const void* bytes, size_t size) noexcept;
void Flush(void* stream) noexcept;

// As vfprintf, vsnprintf and vsscanf. `error` is the program's errno.
int PrintFormatted(void* stream, const char* format, va_list arguments, const int* error) noexcept;
int Format(char* out, size_t size, const char* format, va_list arguments,
           const int* error) noexcept;
int Scan(const char* input, const char* format, va_list arguments) noexcept;

// As strftime.
size_t FormatTime(char* out, size_t size, const char* format, const tm* time) noexcept;

enum class NamedLocale : uint32_t { kMissing, kClassic, kOther };
NamedLocale FindLocale(const char* name) noexcept;

// Whether std::errc has a name for it.
bool IsGenericError(int error) noexcept;

}  // namespace poolproof::kernel

// The instrumenter treats calls to these as it does those to a compiled library.
namespace poolproof::compiled {

// What a stream and its locale say of how to write a number.
struct NumberStyle {
  int64_t precision;
  int64_t width;
  uint32_t flags;
  wchar_t fill;
  wchar_t point;
  wchar_t separator;
  const char* grouping;
};

// As std::num_put. Each returns the length of the text, which TakeNumber must fetch at once.
size_t FormatNumber(const NumberStyle* style, int64_t value) noexcept;
size_t FormatNumber(const NumberStyle* style, uint64_t value) noexcept;
size_t FormatNumber(const NumberStyle* style, double value) noexcept;
size_t FormatNumber(const NumberStyle* style, long double value) noexcept;
void TakeNumber(char* out) noexcept;
void TakeNumber(wchar_t* out) noexcept;

}  // namespace poolproof::compiled

#endif  // POOLPROOF_CHECKER_ABI_LIBRARY_H_
