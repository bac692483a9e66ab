// expect: data-race in printed_tail
// expect: data-race in written_tail
// expect: data-race in parsed_tail
// expect: data-race in compared_tail
// expect: data-race in hashed_tail
// expect: data-race in same_number_scanned
// expect: data-race in same_count_stored
// expect: data-race in same_exponent_stored
// expect: data-race in shared_date
// expect: data-race in shared_tokens
// expect: data-race in sorted_while_read
// expect: crash in appended_past_end
// expect: crash in scanned_past_end
// expect: crash in date_past_end
// expect: crash in number_past_end
// expect: crash in no_terminator
// expect: misuse in formatted_into_itself
// expect: misuse in arguments_used_twice
// expect: unset-value in printed_unset
// expect: unset-value in not_scanned
// expect: crash in past_constant
// expect: unsupported in standard_input
// Each byte that a function of the C library reads or writes is checked.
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
#include <unordered_map>

template <typename First, typename Second>
void Together(First first, Second second) {
  std::thread other(first);
  second();
  other.join();
}

char text[16] = "12 3456";
int number;

void ChangeTail() { text[5] = '0'; }

void PrintedTail() {
  Together(ChangeTail, [] { printf("%2$*1$s %3$Lf\n", 9, text, 1.0L); });
}
void WrittenTail() {
  Together(ChangeTail, [] { fwrite(text, 1, 7, stdout); });
}
void ParsedTail() {
  Together(ChangeTail, [] { number = atoi(text + 3); });
}
void ComparedTail() {
  Together(ChangeTail, [] { number = strcmp(text, "2"); });
}
void HashedTail() {
  Together(ChangeTail, [] { number = std::hash<std::string_view>()({text, 7}) == 0; });
}

void SameNumberScanned() {
  const auto scan = [] { sscanf("0", "%d", &number); };
  Together(scan, scan);
}

void SameCountStored() {
  const auto print = [] { printf("%n", &number); };
  Together(print, print);
}

void SameExponentStored() {
  const auto split = [] { frexp(0.5, &number); };
  Together(split, split);
}

void SharedDate() {
  const auto convert = [] {
    const time_t zero = 0;
    gmtime(&zero);
  };
  Together(convert, convert);
}

void SharedTokens() {
  const auto split = [] {
    char words[] = "a b";
    strtok(words, " ");
  };
  Together(split, split);
}

void SortedWhileRead() {
  Together([] { qsort(text, 7, 1, [](const void* a, const void* b) { return memcmp(a, b, 1); }); },
           [] { putchar(text[4]); });
}

void AppendedPastEnd() { strcat(text, "789abcdef"); }
void ScannedPastEnd() { sscanf("a_word_of_sixteen", "%s", text); }

void DatePastEnd() {
  const tm date = {};
  strftime(text, 64, "%F and %T", &date);
}

void NumberPastEnd() { std::to_chars(text + 12, text + 32, 1.125); }

void NoTerminator() {
  memset(text, 'x', sizeof text);
  puts(text);
}

void FormattedIntoItself() { snprintf(text, sizeof text, "<%s>", text); }

void MeasureThenFormat(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = vsnprintf(nullptr, 0, format, arguments);
  vsnprintf(text, length + 1, format, arguments);
  va_end(arguments);
}

void ArgumentsUsedTwice() { MeasureThenFormat("%d", 1); }

void PrintedUnset() {
  char name[8];
  name[0] = 'a';
  puts(name);
}

void NotScanned() {
  int count;
  sscanf("none", "%d", &count);
  if (count > 0) puts("some");
}

void PastConstant() { fwrite("short", 1, 8, stdout); }

void StandardInput() { fprintf(stdin, "?"); }

int main(int, char** argv) {
  const std::string_view scenario = argv[1];
  if (scenario == "printed_tail") PrintedTail();
  if (scenario == "written_tail") WrittenTail();
  if (scenario == "parsed_tail") ParsedTail();
  if (scenario == "compared_tail") ComparedTail();
  if (scenario == "hashed_tail") HashedTail();
  if (scenario == "same_number_scanned") SameNumberScanned();
  if (scenario == "same_count_stored") SameCountStored();
  if (scenario == "same_exponent_stored") SameExponentStored();
  if (scenario == "shared_date") SharedDate();
  if (scenario == "shared_tokens") SharedTokens();
  if (scenario == "sorted_while_read") SortedWhileRead();
  if (scenario == "appended_past_end") AppendedPastEnd();
  if (scenario == "scanned_past_end") ScannedPastEnd();
  if (scenario == "date_past_end") DatePastEnd();
  if (scenario == "number_past_end") NumberPastEnd();
  if (scenario == "no_terminator") NoTerminator();
  if (scenario == "formatted_into_itself") FormattedIntoItself();
  if (scenario == "arguments_used_twice") ArgumentsUsedTwice();
  if (scenario == "printed_unset") PrintedUnset();
  if (scenario == "not_scanned") NotScanned();
  if (scenario == "past_constant") PastConstant();
  if (scenario == "standard_input") StandardInput();
}
