// The C string functions, written out so that the machine sees exactly which bytes they touch.

#include <cstddef>

extern "C" {

void* malloc(size_t size) noexcept;

void* memmove(void* to, const void* from, size_t size) { return __builtin_memmove(to, from, size); }
void* memcpy(void* to, const void* from, size_t size) { return __builtin_memmove(to, from, size); }
void* memset(void* to, int byte, size_t size) { return __builtin_memset(to, byte, size); }

int memcmp(const void* left, const void* right, size_t size) {
  const auto* const a = static_cast<const unsigned char*>(left);
  const auto* const b = static_cast<const unsigned char*>(right);
  for (size_t i = 0; i < size; ++i) {
    if (a[i] != b[i]) return a[i] - b[i];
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

size_t strnlen(const char* text, size_t limit) {
  size_t length = 0;
  while (length < limit && text[length] != '\0') ++length;
  return length;
}

size_t strlen(const char* text) { return strnlen(text, ~size_t{0}); }

int strncmp(const char* left, const char* right, size_t limit) {
  const size_t length = strnlen(left, limit);
  return memcmp(left, right, length < limit ? length + 1 : limit);
}

int strcmp(const char* left, const char* right) { return strncmp(left, right, ~size_t{0}); }

char* strcpy(char* to, const char* from) {
  return static_cast<char*>(memcpy(to, from, strlen(from) + 1));
}

char* strncpy(char* to, const char* from, size_t size) {
  memset(to, 0, size);
  return static_cast<char*>(memcpy(to, from, strnlen(from, size)));
}

char* strdup(const char* text) {
  const size_t size = strlen(text) + 1;
  return static_cast<char*>(memcpy(malloc(size), text, size));
}

}  // extern "C"
