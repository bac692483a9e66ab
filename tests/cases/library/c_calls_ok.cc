// expect: verified in printed_head
// expect: verified in formatted_head
// expect: verified in scanned_head
// expect: verified in own_errno
// expect: verified in formats
// expect: verified in scans
// expect: verified in strings
// The C library gives its usual answers, and touches no byte that it need not.
#include <cassert>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <string>
#include <string_view>
#include <thread>

template <typename First, typename Second>
void Together(First first, Second second) {
  std::thread other(first);
  second();
  other.join();
}

char text[16] = "12 3456";

void ChangeTail() { text[5] = '0'; }

void PrintedHead() {
  Together(ChangeTail, [] { printf("%f %.5s %.*s %p\n", 1.0, text, 5, text, text + 5); });
}
void FormattedHead() {
  Together(ChangeTail, [] { snprintf(text, sizeof text, "%d", 1234); });
}
void ScannedHead() {
  Together(ChangeTail, [] { sscanf("abcd x", "%s %d", text, reinterpret_cast<int*>(text + 4)); });
}

void OwnErrno() {
  errno = 0;
  Together([] { assert(strtol("99999999999999999999", nullptr, 10) > 0 && errno == ERANGE); },
           [] { puts("waiting"); });
  assert(errno == 0);
  const volatile double negative = -1;
  assert(std::isnan(sqrt(negative)) && errno == EDOM);
  assert(strcmp(strerror(errno), "Numerical argument out of domain") == 0);
}

std::string Format(const char* format, ...) {
  va_list arguments;
  va_list copy;
  va_start(arguments, format);
  va_copy(copy, arguments);
  std::string result(vsnprintf(nullptr, 0, format, copy), ' ');
  vsnprintf(result.data(), result.size() + 1, format, arguments);
  va_end(copy);
  va_end(arguments);
  return result;
}

void Formats() {
  assert(Format("%d%%%5.1f|%-3s|%Lg|%zu|%c", -1, 2.25, "a", 3.0L, size_t{4}, 'c') ==
         "-1%  2.2|a  |3|4|c");
  assert(Format("%d %d %d %d %d %d %s", 1, 2, 3, 4, 5, 6, "on the stack") ==
         "1 2 3 4 5 6 on the stack");
  assert(snprintf(text, 4, "%d", 123456) == 6 && strcmp(text, "123") == 0);
  assert(std::to_string(1.5) == "1.500000");
  const char* const end = std::to_chars(text, text + 8, 0.25).ptr;
  double back = 0;
  assert(std::from_chars(text, end, back).ptr == text + 4 && back == 0.25);
  const time_t day = 86400;
  assert(strftime(text, sizeof text, "%F", gmtime(&day)) == 10 && strcmp(text, "1970-01-02") == 0);
}

void Scans() {
  short small = 0;
  double real = 0;
  char word[4];
  int count = 0;
  int missing = 7;
  assert(sscanf("1 skip 2.5 abc", "%hd %*s %lf %3[a-z]%n %d", &small, &real, word, &count,
                &missing) == 3);
  assert(small == 1 && real == 2.5 && strcmp(word, "abc") == 0 && count == 14 && missing == 7);
  char* end = nullptr;
  assert(strtod(text, &end) == 12 && end == text + 2);
}

void Strings() {
  assert(strchr(text, '3') == text + 3 && strrchr(text, 0) == text + 7 && !strchr(text, 'x'));
  assert(strstr(text, "45") == text + 4 && !strstr(text, "46") && strpbrk(text, "65") == text + 5);
  assert(strspn(text, "21") == 2 && strcspn(text, "4") == 4 && strcasecmp("aB", "Ab") == 0);
  assert(strcmp("a", "ab") < 0 && strcmp("ab", "a") > 0 && strncmp("abc", "abd", 2) == 0);
  assert(strcmp(strncat(text, "789", 2), "12 345678") == 0);
  char* rest = nullptr;
  assert(strcmp(strtok_r(text, " ", &rest), "12") == 0);
  assert(strtok_r(nullptr, " ", &rest) == text + 3 && !strtok_r(nullptr, " ", &rest));
  char letters[] = "dbeac";
  const auto compare = [](const void* a, const void* b) { return memcmp(a, b, 1); };
  qsort(letters, 5, 1, compare);
  assert(strcmp(letters, "abcde") == 0 && bsearch("d", letters, 5, 1, compare) == letters + 3);
}

int main(int, char** argv) {
  const std::string_view scenario = argv[1];
  if (scenario == "printed_head") PrintedHead();
  if (scenario == "formatted_head") FormattedHead();
  if (scenario == "scanned_head") ScannedHead();
  if (scenario == "own_errno") OwnErrno();
  if (scenario == "formats") Formats();
  if (scenario == "scans") Scans();
  if (scenario == "strings") Strings();
}
