// The printf and scanf families. The format tells which of the program's bytes a call uses.

#include <algorithm>
#include <array>
#include <boost/container/small_vector.hpp>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "checker/machine/kernel_support.h"
#include "checker/machine/library_access.h"

namespace poolproof::kernel {
namespace {

// These outlast a call, since one that fails runs no destructor.
std::string output;
std::array<std::string, 2> scanned;

// A va_list begins with the offset of its next argument, which is never this.
constexpr uint32_t kUsedUp = UINT32_MAX;

void BeginUsing(va_list arguments) {
  TouchToRead(arguments, sizeof(va_list));
  if (std::memcmp(arguments, &kUsedUp, sizeof kUsedUp) == 0) {
    Stop(Verdict::kMisuse, "using a va_list that an earlier call has used up");
  }
}

void EndUsing(va_list arguments) { Store(arguments, &kUsedUp, sizeof kUsedUp); }

// The conversions of a printf format, and the arguments that they take.
class Conversions {
 public:
  Conversions(const char* format, va_list arguments) : at_(format) {
    while ((at_ = std::strchr(at_, '%')) != nullptr) Parse();
    va_list rest;
    va_copy(rest, arguments);
    for (Argument& argument : arguments_) {
      // NOLINTBEGIN(bugprone-branch-clone): the types differ.
      if (argument.type == Type::kWord) {
        argument.word = va_arg(rest, char*);
      } else if (argument.type == Type::kDouble) {
        va_arg(rest, double);
      } else {
        va_arg(rest, long double);
      }
      // NOLINTEND(bugprone-branch-clone)
    }
    va_end(rest);
  }

  // Returns the strings that are read.
  auto Touch(const int* error) const {
    boost::container::small_vector<std::string_view, 8> strings;
    for (const Conversion& each : conversions_) {
      if (each.letter == 'm') {
        TouchToRead(error, sizeof *error);
        errno = *error;
        continue;
      }
      char* const pointer = arguments_[each.argument].word;
      if (each.letter == 'n') {
        TouchToWrite(pointer, each.integer_size);
      } else if (each.letter == 'S' || each.integer_size == sizeof(long)) {
        TouchWideString(reinterpret_cast<const wchar_t*>(pointer), LimitOf(each));
      } else {
        strings.emplace_back(pointer, TouchString(pointer, LimitOf(each)));
      }
    }
    return strings;
  }

 private:
  enum class Type { kWord, kDouble, kLongDouble };
  struct Argument {
    Type type = Type::kWord;
    char* word = nullptr;
  };
  static constexpr size_t kNone = SIZE_MAX;
  static constexpr size_t kMaxArguments = 4096;

  // One that uses memory.
  struct Conversion {
    char letter = 0;
    size_t argument = kNone;
    size_t integer_size = sizeof(int);
    size_t precision = kNone;
    size_t precision_argument = kNone;
  };

  size_t LimitOf(const Conversion& conversion) const {
    if (conversion.precision_argument == kNone) return conversion.precision;
    const auto given = static_cast<int>(AddressOf(arguments_[conversion.precision_argument].word));
    return given < 0 ? kNone : given;
  }

  bool Skip(char character) {
    if (*at_ != character) return false;
    ++at_;
    return true;
  }

  size_t Number() {
    size_t number = 0;
    for (; *at_ >= '0' && *at_ <= '9'; ++at_) number = 10 * number + (*at_ - '0');
    return number;
  }

  // The index that `2$` and the like give, if one comes next.
  size_t Position() {
    const char* const start = at_;
    const size_t number = Number();
    if (number > 0 && Skip('$')) return number - 1;
    at_ = start;
    return kNone;
  }

  size_t Take(size_t position, Type type) {
    const size_t index = position != kNone ? position : next_++;
    if (index >= kMaxArguments) Stop(Verdict::kUnsupported, "a format with over 4096 arguments");
    if (index >= arguments_.size()) arguments_.resize(index + 1);
    arguments_[index].type = type;
    return index;
  }

  void Parse() {
    ++at_;
    Conversion conversion;
    const size_t position = Position();
    at_ += std::strspn(at_, "-+ #0'I");
    Skip('*') ? Take(Position(), Type::kWord) : Number();
    if (Skip('.')) {
      if (Skip('*')) {
        conversion.precision_argument = Take(Position(), Type::kWord);
      } else {
        conversion.precision = Number();
      }
    }
    const std::string_view length(at_, std::strspn(at_, "hlLqjzZt"));
    at_ += length.size();
    if (!length.empty()) conversion.integer_size = length == "hh" ? 1 : length == "h" ? 2 : 8;

    conversion.letter = *at_;
    const auto is = [&](std::string_view letters) { return letters.find(*at_) != letters.npos; };
    if (is("aAeEfFgG")) {
      const bool is_long = length == "L" || length == "ll" || length == "q";
      Take(position, is_long ? Type::kLongDouble : Type::kDouble);
    } else if (is("bBcCdinopsSuxX")) {
      conversion.argument = Take(position, Type::kWord);
    } else if (!is("%m")) {
      Stop(Verdict::kMisuse, "a printf format with an invalid conversion");
    }
    if (is("mnsS")) conversions_.push_back(conversion);
    ++at_;
  }

  const char* at_;
  size_t next_ = 0;
  boost::container::small_vector<Argument, 16> arguments_;
  boost::container::small_vector<Conversion, 8> conversions_;
};

// Leaves the text in `output`. It is bound for the `size` bytes at `out`.
int Render(const char* out, size_t size, const char* format, va_list arguments, const int* error) {
  TouchString(format);
  BeginUsing(arguments);
  const auto strings = Conversions(format, arguments).Touch(error);
  int length = 0;
  do {
    output.resize(std::max<size_t>(length, output.capacity()));
    va_list copy;
    va_copy(copy, arguments);
    length = std::vsnprintf(output.data(), output.size() + 1, format, copy);
    va_end(copy);
  } while (length > std::ssize(output));
  output.resize(std::max(length, 0));
  EndUsing(arguments);

  const char* const end = out + std::min(size, output.size() + 1);
  for (const std::string_view text : strings) {
    if (!text.empty() && text.data() < end && out < text.data() + text.size()) {
      Stop(Verdict::kMisuse, "formatting a string into itself", out);
    }
  }
  return length;
}

void CheckIsOutput(const void* stream) {
  if (stream == stdout || stream == stderr) return;
  if (stream == nullptr) Stop(Verdict::kCrash, "writing to a null FILE");
  Stop(Verdict::kUnsupported, stream == stdin ? "stdin" : "a FILE other than stdout and stderr");
}

constexpr size_t kMaxScanned = 64;

// Refuses what Scan cannot follow.
void CheckScanFormat(std::string_view format) {
  if (std::cmp_greater(std::ranges::count(format, '%'), kMaxScanned)) {
    Stop(Verdict::kUnsupported, "a scanf format with over 64 conversions");
  }
  for (size_t at = format.find('%'); at != format.npos; at = format.find('%', at + 1)) {
    at = format.find_first_not_of("0123456789*", at + 1);
    if (at == format.npos) return;
    if (format[at] == 'm' || format[at] == '$') {
      Stop(Verdict::kUnsupported, "a scanf format that allocates, or numbers its arguments");
    }
  }
}

}  // namespace

void Print(void* stream, const void* bytes, size_t size) noexcept {
  CheckIsOutput(stream);
  TouchToRead(bytes, size);
  std::fwrite(bytes, 1, size, static_cast<FILE*>(stream));
}

void Flush(void* stream) noexcept {
  if (stream != nullptr) CheckIsOutput(stream);
  std::fflush(stream != nullptr ? static_cast<FILE*>(stream) : stdout);
}

int PrintFormatted(void* stream, const char* format, va_list arguments, const int* error) noexcept {
  const int length = Render(nullptr, 0, format, arguments, error);
  Print(stream, output.data(), output.size());
  return length;
}

int Format(char* out, size_t size, const char* format, va_list arguments,
           const int* error) noexcept {
  const int length = Render(out, size, format, arguments, error);
  if (size == 0) return length;
  output.resize(std::min(output.size(), size - 1));
  Store(out, output.c_str(), output.size() + 1);
  return length;
}

// It scans twice, into scratch space that is filled differently. The bytes that then agree are
// those that the call writes.
int Scan(const char* input, const char* format, va_list arguments) noexcept {
  const size_t room = (TouchString(input) + 1) * sizeof(wchar_t) / 16 * 16 + 16;
  CheckScanFormat({format, TouchString(format)});
  BeginUsing(arguments);
  const size_t count = std::ranges::count(std::string_view(format), '%');
  int result = 0;
  for (size_t pass = 0; pass < scanned.size(); ++pass) {
    scanned[pass].assign(count * room, static_cast<char>(pass));
    std::array<char*, kMaxScanned> targets = {};
    for (size_t index = 0; index < count; ++index) targets[index] = &scanned[pass][index * room];
    result = std::apply([&](auto... each) { return std::sscanf(input, format, each...); }, targets);
  }

  va_list rest;
  va_copy(rest, arguments);
  for (size_t start = 0; start < count * room; start += room) {
    size_t size = 0;
    while (size < room && scanned[0][start + size] == scanned[1][start + size]) ++size;
    if (size == 0) break;  // Scanning ends at the first conversion that fails.
    Store(va_arg(rest, void*), &scanned[0][start], size);
  }
  va_end(rest);
  EndUsing(arguments);
  return result;
}

size_t FormatTime(char* out, size_t size, const char* format, const tm* time) noexcept {
  constexpr size_t kMostPerCharacter = 256;
  const std::string_view text(format, TouchString(format));
  TouchToCopy(time, sizeof *time);
  if (text.find("%Z") != text.npos && time->tm_zone != nullptr) TouchString(time->tm_zone);
  output.resize(std::min(size, kMostPerCharacter * (text.size() + 1)));
  std::ranges::fill(output, '\0');
  const size_t length = std::strftime(output.data(), output.size(), format, time);
  // Text that does not fit may have been written as far as it did.
  Store(out, output.data(), std::min(size, std::strlen(output.c_str()) + 1));
  return length;
}

}  // namespace poolproof::kernel
