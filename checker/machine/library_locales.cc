// What the stand-ins for locales leave to the compiled library, since it needs no state of theirs.

#include <locale>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

#include "checker/machine/library_access.h"
#include "checker/machine/vm.h"

namespace poolproof::compiled {
namespace {

using namespace kernel;

class Punctuation : public std::numpunct<wchar_t> {
 public:
  explicit Punctuation(const NumberStyle& style) : style_(style) {}

 private:
  wchar_t do_decimal_point() const override { return style_.point; }
  wchar_t do_thousands_sep() const override { return style_.separator; }
  std::string do_grouping() const override { return style_.grouping; }

  NumberStyle style_;
};

// Holds the last number. Narrow characters pass through it unchanged.
std::wostringstream& Number() {
  static std::wostringstream stream;
  return stream;
}

template <typename Value>
size_t Write(const NumberStyle* style, Value value) {
  TouchToRead(style, sizeof *style);
  const bool is_classic = TouchString(style->grouping) == 0 && style->point == L'.';
  std::wostringstream& stream = Number();
  stream.str({});
  stream.flags(static_cast<std::ios_base::fmtflags>(style->flags));
  stream.precision(style->precision);
  stream.width(style->width);
  stream.fill(style->fill);
  if (!is_classic) stream.imbue(std::locale(std::locale::classic(), new Punctuation(*style)));
  stream << value;
  if (!is_classic) stream.imbue(std::locale::classic());
  return stream.view().size();
}

}  // namespace

size_t FormatNumber(const NumberStyle* style, int64_t value) noexcept {
  return Write(style, value);
}
size_t FormatNumber(const NumberStyle* style, uint64_t value) noexcept {
  return Write(style, value);
}
size_t FormatNumber(const NumberStyle* style, double value) noexcept { return Write(style, value); }
size_t FormatNumber(const NumberStyle* style, long double value) noexcept {
  return Write(style, value);
}

void TakeNumber(char* out) noexcept {
  const std::wstring_view text = Number().view();
  TouchToWrite(out, text.size());
  for (const wchar_t character : text) *out++ = static_cast<char>(character);
}

void TakeNumber(wchar_t* out) noexcept {
  const std::wstring_view text = Number().view();
  Store(out, text.data(), text.size() * sizeof(wchar_t));
}

}  // namespace poolproof::compiled

namespace poolproof::kernel {

NamedLocale FindLocale(const char* name) noexcept {
  // The empty name stands for whatever the environment asks for.
  if (TouchString(name) == 0) {
    Vm::Get().step.Say(Note::kBound, "the environment's locale is \"C\"");
    return NamedLocale::kClassic;
  }
  try {
    return std::locale(name) == std::locale::classic() ? NamedLocale::kClassic
                                                       : NamedLocale::kOther;
  } catch (const std::runtime_error&) {
    return NamedLocale::kMissing;
  }
}

bool IsGenericError(int error) noexcept {
  return std::system_category().default_error_condition(error).category() ==
         std::generic_category();
}

}  // namespace poolproof::kernel
