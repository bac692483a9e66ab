// The C string functions, written out so that the machine sees exactly which bytes they touch.

#include <cstddef>

#include "checker/abi/library.h"

using namespace poolproof::kernel;

namespace {

constexpr size_t kNoLimit = ~size_t{0};

int Same(unsigned char character) { return character; }
int Lower(unsigned char character) {
  return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

template <int (*kFold)(unsigned char)>
int Compare(const char* left, const char* right, size_t limit) {
  for (size_t i = 0; i < limit; ++i) {
    const int difference = kFold(left[i]) - kFold(right[i]);
    if (difference != 0 || left[i] == '\0') return difference;
  }
  return 0;
}

}  // namespace

extern "C" {

void* malloc(size_t size) noexcept;

void* memmove(void* to, const void* from, size_t size) { return __builtin_memmove(to, from, size); }
void* memcpy(void* to, const void* from, size_t size) { return __builtin_memmove(to, from, size); }
void* memset(void* to, int byte, size_t size) { return __builtin_memset(to, byte, size); }

void* mempcpy(void* to, const void* from, size_t size) {
  return static_cast<char*>(memcpy(to, from, size)) + size;
}

// It may read past the first difference.
int memcmp(const void* left, const void* right, size_t size) {
  const auto* const a = static_cast<const unsigned char*>(left);
  const auto* const b = static_cast<const unsigned char*>(right);
  for (size_t i = 0; i < size; ++i) {
    if (a[i] == b[i]) continue;
    TouchToCopy(a, size);
    TouchToCopy(b, size);
    return a[i] - b[i];
  }
  return 0;
}

int bcmp(const void* left, const void* right, size_t size) { return memcmp(left, right, size); }

const void* memchr(const void* bytes, int byte, size_t size) {
  for (const auto* at = static_cast<const char*>(bytes); size-- > 0; ++at) {
    if (*at == static_cast<char>(byte)) return at;
  }
  return nullptr;
}

const void* memrchr(const void* bytes, int byte, size_t size) {
  const auto* const start = static_cast<const char*>(bytes);
  while (size-- > 0) {
    if (start[size] == static_cast<char>(byte)) return start + size;
  }
  return nullptr;
}

size_t strnlen(const char* text, size_t limit) {
  size_t length = 0;
  while (length < limit && text[length] != '\0') ++length;
  return length;
}

size_t strlen(const char* text) { return strnlen(text, kNoLimit); }

int strncmp(const char* left, const char* right, size_t limit) {
  return Compare<Same>(left, right, limit);
}

int strncasecmp(const char* left, const char* right, size_t limit) {
  return Compare<Lower>(left, right, limit);
}

// A function that takes a string may read all of it, even if the start settles the answer.
int strcmp(const char* left, const char* right) {
  TouchString(left);
  return strncmp(left, right, TouchString(right) + 1);
}

int strcasecmp(const char* left, const char* right) {
  TouchString(left);
  return strncasecmp(left, right, TouchString(right) + 1);
}

int strcoll(const char* left, const char* right) { return strcmp(left, right); }

char* stpcpy(char* to, const char* from) {
  return static_cast<char*>(mempcpy(to, from, strlen(from) + 1)) - 1;
}

char* strcpy(char* to, const char* from) {
  stpcpy(to, from);
  return to;
}

char* strncpy(char* to, const char* from, size_t size) {
  const size_t length = strnlen(from, size);
  memset(mempcpy(to, from, length), 0, size - length);
  return to;
}

char* strncat(char* to, const char* from, size_t limit) {
  *static_cast<char*>(mempcpy(to + strlen(to), from, strnlen(from, limit))) = '\0';
  return to;
}

char* strcat(char* to, const char* from) { return strncat(to, from, kNoLimit); }

char* strndup(const char* text, size_t limit) {
  const size_t length = strnlen(text, limit);
  auto* const copy = static_cast<char*>(malloc(length + 1));
  *static_cast<char*>(mempcpy(copy, text, length)) = '\0';
  return copy;
}

char* strdup(const char* text) { return strndup(text, kNoLimit); }

const char* strchr(const char* text, int character) {
  return static_cast<const char*>(memchr(text, character, TouchString(text) + 1));
}

const char* strrchr(const char* text, int character) {
  return static_cast<const char*>(memrchr(text, character, TouchString(text) + 1));
}

const char* strstr(const char* text, const char* part) {
  const size_t length = TouchString(part);
  for (const char* const end = text + TouchString(text); text <= end; ++text) {
    if (strncmp(text, part, length) == 0) return text;
  }
  return nullptr;
}

size_t strspn(const char* text, const char* set) {
  const size_t length = TouchString(text);
  size_t span = 0;
  while (span < length && strchr(set, text[span]) != nullptr) ++span;
  return span;
}

size_t strcspn(const char* text, const char* set) {
  const size_t length = TouchString(text);
  size_t span = 0;
  while (span < length && strchr(set, text[span]) == nullptr) ++span;
  return span;
}

const char* strpbrk(const char* text, const char* set) {
  text += strcspn(text, set);
  return *text != '\0' ? text : nullptr;
}

char* strtok_r(char* text, const char* separators, char** rest) {
  if (text == nullptr) text = *rest;
  text += strspn(text, separators);
  char* end = text + strcspn(text, separators);
  if (*end != '\0') *end++ = '\0';
  *rest = end;
  return end != text ? text : nullptr;
}

char* strtok(char* text, const char* separators) {
  static char* rest = nullptr;
  return strtok_r(text, separators, &rest);
}

size_t wcslen(const wchar_t* text) {
  size_t length = 0;
  while (text[length] != L'\0') ++length;
  return length;
}

wchar_t* wmemmove(wchar_t* to, const wchar_t* from, size_t count) {
  return static_cast<wchar_t*>(memmove(to, from, count * sizeof(wchar_t)));
}

wchar_t* wmemcpy(wchar_t* to, const wchar_t* from, size_t count) {
  return wmemmove(to, from, count);
}

wchar_t* wmemset(wchar_t* to, wchar_t character, size_t count) {
  for (size_t i = 0; i < count; ++i) to[i] = character;
  return to;
}

int wmemcmp(const wchar_t* left, const wchar_t* right, size_t count) {
  TouchToCopy(left, count * sizeof(wchar_t));
  TouchToCopy(right, count * sizeof(wchar_t));
  for (size_t i = 0; i < count; ++i) {
    if (left[i] != right[i]) return left[i] < right[i] ? -1 : 1;
  }
  return 0;
}

int wcscmp(const wchar_t* left, const wchar_t* right) {
  const size_t left_length = wcslen(left);
  const size_t right_length = wcslen(right);
  return wmemcmp(left, right, (left_length < right_length ? left_length : right_length) + 1);
}

const wchar_t* wmemchr(const wchar_t* text, wchar_t character, size_t count) {
  for (; count-- > 0; ++text) {
    if (*text == character) return text;
  }
  return nullptr;
}

}  // extern "C"
