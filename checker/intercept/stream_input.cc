// The library compiles faster forms of a few ways to read char and wchar_t. The header's general
// forms serve instead, by way of a stream with other traits and the same layout.

#include "checker/intercept/streams.h"
// After that.
#include <istream>
#include <streambuf>
#include <string>

namespace std {
namespace {

template <typename Char>
struct Traits : char_traits<Char> {};

template <template <typename...> typename Template, typename Char, typename... Rest>
auto& General(Template<Char, char_traits<Char>, Rest...>& object) {
  return reinterpret_cast<Template<Char, Traits<Char>, Rest...>&>(object);
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
#define POOLPROOF_INPUT(Char)                                                                 \
  template <>                                                                                 \
  basic_istream<Char>& basic_istream<Char>::getline(Char* out, streamsize size, Char end) {   \
    General(*this).getline(out, size, end);                                                   \
    return *this;                                                                             \
  }                                                                                           \
  template <>                                                                                 \
  basic_istream<Char>& basic_istream<Char>::ignore(streamsize count) {                        \
    General(*this).ignore(count);                                                             \
    return *this;                                                                             \
  }                                                                                           \
  template <>                                                                                 \
  basic_istream<Char>& basic_istream<Char>::ignore(streamsize count, int_type end) {          \
    General(*this).ignore(count, end);                                                        \
    return *this;                                                                             \
  }                                                                                           \
  template <>                                                                                 \
  basic_istream<Char>& getline(basic_istream<Char>& in, basic_string<Char>& line, Char end) { \
    getline(General(in), General(line), end);                                                 \
    return in;                                                                                \
  }                                                                                           \
  template <>                                                                                 \
  streamsize __copy_streambufs_eof(basic_streambuf<Char>* from, basic_streambuf<Char>* to,    \
                                   bool& ended) {                                             \
    return __copy_streambufs_eof(&General(*from), &General(*to), ended);                      \
  }
// NOLINTEND(bugprone-macro-parentheses)

POOLPROOF_FOR_CHARACTERS(POOLPROOF_INPUT)

template <>
istream& operator>>(istream& in, string& word) {
  General(in) >> General(word);
  return in;
}

void __istream_extract(istream& in, char* out, streamsize size) {
  __istream_extract(General(in), out, size);
}

}  // namespace std
