// The classic facets for characters, for their order and for dates.

#include "checker/intercept/streams.h"
// After that.
#include <algorithm>
#include <cctype>
#include <ctime>
#include <string_view>

using namespace poolproof::intercept;

namespace std {
namespace {

template <typename Char>
Char Upper(Char character) {
  return character >= 'a' && character <= 'z' ? static_cast<Char>(character - 'a' + 'A')
                                              : character;
}

template <typename Char>
Char Lower(Char character) {
  return character >= 'A' && character <= 'Z' ? static_cast<Char>(character - 'A' + 'a')
                                              : character;
}

bool IsAscii(wchar_t character) { return character >= 0 && character < 128; }

ctype_base::mask MaskOf(wchar_t character) {
  return IsAscii(character) ? ctype<char>::classic_table()[character] : 0;
}

}  // namespace

// The library's tables of widened and narrowed characters fill as they are used, which would race.
// Here they stay empty.
ctype<char>::ctype(const mask* table, bool owns_table, size_t references)
    : facet(references),
      _M_del(table != nullptr && owns_table),
      _M_table(table != nullptr ? table : classic_table()),
      _M_widen_ok(0),
      _M_narrow_ok(0) {}

ctype<char>::~ctype() {
  if (_M_del) delete[] _M_table;
}

void ctype<char>::_M_widen_init() const {}
void ctype<char>::_M_narrow_init() const {}

char Narrow(const ctype<char>* facet, char character,
            char otherwise) asm("_ZNKSt5ctypeIcE6narrowEcc");
char Narrow(const ctype<char>* facet, char character, char otherwise) {
  return facet->do_narrow(character, otherwise);
}

const ctype_base::mask* ctype<char>::classic_table() noexcept { return *__ctype_b_loc(); }

ctype<wchar_t>::ctype(size_t references) : __ctype_abstract_base(references) {}
ctype<wchar_t>::~ctype() = default;

bool ctype<wchar_t>::do_is(mask kinds, wchar_t character) const {
  return (MaskOf(character) & kinds) != 0;
}

const wchar_t* ctype<wchar_t>::do_is(const wchar_t* first, const wchar_t* last, mask* out) const {
  std::transform(first, last, out, MaskOf);
  return last;
}

const wchar_t* ctype<wchar_t>::do_scan_is(mask kinds, const wchar_t* first,
                                          const wchar_t* last) const {
  while (first != last && !do_is(kinds, *first)) ++first;
  return first;
}

const wchar_t* ctype<wchar_t>::do_scan_not(mask kinds, const wchar_t* first,
                                           const wchar_t* last) const {
  while (first != last && do_is(kinds, *first)) ++first;
  return first;
}

wchar_t ctype<wchar_t>::do_widen(char character) const {
  return static_cast<wchar_t>(IsAscii(character) ? character : WEOF);
}

const char* ctype<wchar_t>::do_widen(const char* first, const char* last, wchar_t* out) const {
  while (first != last) *out++ = ctype::do_widen(*first++);
  return last;
}

char ctype<wchar_t>::do_narrow(wchar_t character, char otherwise) const {
  return IsAscii(character) ? static_cast<char>(character) : otherwise;
}

const wchar_t* ctype<wchar_t>::do_narrow(const wchar_t* first, const wchar_t* last, char otherwise,
                                         char* out) const {
  while (first != last) *out++ = ctype::do_narrow(*first++, otherwise);
  return last;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define POOLPROOF_TEXT_FACETS(Char)                                                                \
  POOLPROOF_STANDARD_FACET(ctype<Char>)                                                            \
  POOLPROOF_STANDARD_FACET(collate<Char>)                                                          \
  POOLPROOF_STANDARD_FACET(time_put<Char>)                                                         \
  locale::id ctype<Char>::id;                                                                      \
  Char ctype<Char>::do_toupper(Char character) const { return Upper(character); }                  \
  Char ctype<Char>::do_tolower(Char character) const { return Lower(character); }                  \
  const Char* ctype<Char>::do_toupper(Char* first, const Char* last) const {                       \
    for (; first != last; ++first) *first = Upper(*first);                                         \
    return last;                                                                                   \
  }                                                                                                \
  const Char* ctype<Char>::do_tolower(Char* first, const Char* last) const {                       \
    for (; first != last; ++first) *first = Lower(*first);                                         \
    return last;                                                                                   \
  }                                                                                                \
  template <>                                                                                      \
  int collate<Char>::_M_compare(const Char* left, const Char* right) const noexcept {              \
    return std::clamp(basic_string_view<Char>(left).compare(right), -1, 1);                        \
  }                                                                                                \
  template <>                                                                                      \
  size_t collate<Char>::_M_transform(Char* out, const Char* text, size_t size) const noexcept {    \
    const size_t length = char_traits<Char>::length(text);                                         \
    if (length < size) char_traits<Char>::copy(out, text, length + 1);                             \
    return length;                                                                                 \
  }                                                                                                \
  template <>                                                                                      \
  ostreambuf_iterator<Char> time_put<Char>::do_put(iter_type out, ios_base&, Char, const tm* date, \
                                                   char letter, char modifier) const {             \
    const char format[] = {'%', modifier != 0 ? modifier : letter, modifier != 0 ? letter : '\0',  \
                           '\0'};                                                                  \
    char text[128];                                                                                \
    const size_t length = FormatTime(text, sizeof text, format, date);                             \
    for (size_t i = 0; i < length; ++i) *out++ = text[i];                                          \
    return out;                                                                                    \
  }
// NOLINTEND(bugprone-macro-parentheses)

POOLPROOF_FOR_CHARACTERS(POOLPROOF_TEXT_FACETS)

}  // namespace std
