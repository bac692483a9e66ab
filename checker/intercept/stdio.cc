// Printing, formatting and scanning in C.

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "checker/intercept/library.h"

using namespace poolproof::intercept;

// The header defines vprintf and putchar in terms of these.
extern "C" {

// Passes the variable arguments that follow `format` to `call`, as `arguments`.
#define POOLPROOF_FORWARD(call) \
  va_list arguments;            \
  va_start(arguments, format);  \
  const int result = (call);    \
  va_end(arguments);            \
  return result

int vfprintf(FILE* stream, const char* format, va_list arguments) {
  return PrintFormatted(stream, format, arguments, &errno);
}

int vsnprintf(char* out, size_t size, const char* format, va_list arguments) noexcept {
  return Format(out, size, format, arguments, &errno);
}

int vsprintf(char* out, const char* format, va_list arguments) noexcept {
  return vsnprintf(out, SIZE_MAX, format, arguments);
}

int vasprintf(char** out, const char* format, va_list arguments) noexcept {
  va_list copy;
  va_copy(copy, arguments);
  const int length = vsnprintf(nullptr, 0, format, copy);
  va_end(copy);
  if (length < 0) return length;
  *out = static_cast<char*>(malloc(length + 1));
  return vsprintf(*out, format, arguments);
}

int vsscanf(const char* input, const char* format, va_list arguments) noexcept {
  return WithErrno([&] { return Scan(input, format, arguments); });
}

int printf(const char* format, ...) { POOLPROOF_FORWARD(vprintf(format, arguments)); }

int fprintf(FILE* stream, const char* format, ...) {
  POOLPROOF_FORWARD(vfprintf(stream, format, arguments));
}

int sprintf(char* out, const char* format, ...) noexcept {
  POOLPROOF_FORWARD(vsprintf(out, format, arguments));
}

int snprintf(char* out, size_t size, const char* format, ...) noexcept {
  POOLPROOF_FORWARD(vsnprintf(out, size, format, arguments));
}

int asprintf(char** out, const char* format, ...) noexcept {
  POOLPROOF_FORWARD(vasprintf(out, format, arguments));
}

int sscanf(const char* input, const char* format, ...) noexcept {
  POOLPROOF_FORWARD(vsscanf(input, format, arguments));
}

size_t fwrite(const void* items, size_t size, size_t count, FILE* stream) {
  Print(stream, items, size * count);
  return size == 0 ? 0 : count;
}

int fputs(const char* text, FILE* stream) {
  Print(stream, text, TouchString(text));
  return 1;
}

int puts(const char* text) { return printf("%s\n", text); }

int fputc(int character, FILE* stream) {
  const auto byte = static_cast<unsigned char>(character);
  Print(stream, &byte, 1);
  return byte;
}

int putc(int character, FILE* stream) { return fputc(character, stream); }

void perror(const char* what) {
  if (what != nullptr && *what != '\0') fprintf(stderr, "%s: ", what);
  fprintf(stderr, "%s\n", strerror(errno));
}

int fflush(FILE* stream) {
  Flush(stream);
  return 0;
}

// How output is buffered makes no difference to the program, unless it supplies the buffer.
int setvbuf(FILE* stream, char* buffer, int /*mode*/, size_t /*size*/) noexcept {
  if (buffer != nullptr) Stop(poolproof::Verdict::kUnsupported, "giving a FILE a buffer");
  return fflush(stream);
}

void setbuf(FILE* stream, char* buffer) noexcept { setvbuf(stream, buffer, 0, 0); }

}  // extern "C"
