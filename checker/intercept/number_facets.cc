// The classic facets that write and read numbers.

#include "checker/intercept/streams.h"
// After that.
#include <alloca.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <string>
#include <type_traits>

using namespace poolproof::intercept;
using poolproof::Verdict;

namespace std {
namespace {

template <typename Char>
using Output = ostreambuf_iterator<Char>;

template <typename Char>
constexpr Char kTrue[] = {'t', 'r', 'u', 'e', 0};
template <typename Char>
constexpr Char kFalse[] = {'f', 'a', 'l', 's', 'e', 0};

template <typename Char>
void MakeClassic(__numpunct_cache<Char>& data) {
  data._M_grouping = "";
  data._M_decimal_point = '.';
  data._M_thousands_sep = ',';
  data._M_truename = kTrue<Char>;
  data._M_falsename = kFalse<Char>;
}

constexpr size_t kMaxText = 32;

template <typename Char>
size_t CopyText(const basic_string<Char>& text, Char (&out)[kMaxText]) {
  const size_t length = text.size();
  if (length >= kMaxText) Stop(Verdict::kUnsupported, "a numpunct with a text of over 31 letters");
  __builtin_memcpy(out, text.c_str(), (length + 1) * sizeof(Char));
  return length;
}

// One number on its way to a stream.
template <typename Char>
struct Number {
  [[gnu::noinline]] Number(ios_base& stream, Char fill, ios_base::fmtflags flags)
      : style{stream.precision(),
              TakeWidth(stream),
              static_cast<uint32_t>(flags),
              fill,
              '.',
              ',',
              ""} {
    const auto* const characters = CustomFacet<ctype<Char>>(stream._M_ios_locale);
    if (characters != nullptr && characters->do_widen('0') != '0') {
      Stop(Verdict::kUnsupported, "a ctype with digits of its own");
    }
    const auto* const punctuation = CustomFacet<numpunct<Char>>(stream._M_ios_locale);
    if (punctuation == nullptr) return;
    style.point = punctuation->decimal_point();
    style.separator = punctuation->thousands_sep();
    CopyText(punctuation->grouping(), grouping);
    style.grouping = grouping;
  }

  NumberStyle style;
  char grouping[kMaxText];
};

template <typename Char>
[[gnu::noinline]] Output<Char> WriteNumber(Output<Char> out, size_t length) {
  auto* const text = static_cast<Char*>(alloca(length * sizeof(Char)));
  TakeNumber(text);
  return out._M_put(text, static_cast<streamsize>(length));
}

template <typename Char, typename Value>
Output<Char> Put(Output<Char> out, ios_base& stream, Char fill, ios_base::fmtflags flags,
                 Value value) {
  const Number<Char> number(stream, fill, flags);
  return WriteNumber(out, FormatNumber(&number.style, value));
}

template <typename Char>
Output<Char> PutBool(Output<Char> out, ios_base& stream, Char fill, bool value) {
  const ios_base::fmtflags flags = stream.flags();
  if ((flags & ios_base::boolalpha) == 0) return Put(out, stream, fill, flags, int64_t{value});
  const auto* const names = CustomFacet<numpunct<Char>>(stream._M_ios_locale);
  Char custom[kMaxText];
  const size_t length = names == nullptr
                            ? (value ? 4 : 5)
                            : CopyText(value ? names->truename() : names->falsename(), custom);
  const Char* const text = names != nullptr ? custom : value ? kTrue<Char> : kFalse<Char>;
  PutText(out, stream, fill, text, static_cast<streamsize>(length));
  return out;
}

template <typename Char, typename Value>
Output<Char> PutValue(Output<Char> out, ios_base& stream, Char fill, Value value) {
  if constexpr (is_same_v<Value, bool>) {
    return PutBool(out, stream, fill, value);
  } else if constexpr (is_pointer_v<Value>) {
    const ios_base::fmtflags kept = stream.flags() & ~(ios_base::basefield | ios_base::uppercase);
    return Put(out, stream, fill, kept | ios_base::hex | ios_base::showbase,
               reinterpret_cast<uint64_t>(value));
  } else if constexpr (is_integral_v<Value>) {
    return Put(out, stream, fill, stream.flags(),
               conditional_t<is_signed_v<Value>, int64_t, uint64_t>{value});
  } else {
    return Put(out, stream, fill, stream.flags(), value);
  }
}

// It does without the classic facet, which would bring in the code for every type of number.
template <typename Char, typename Value>
basic_ostream<Char>& InsertValue(basic_ostream<Char>& stream, Value value) {
  return Insert(stream, [&](Output<Char>& out, Char fill) {
    const num_put<Char>* const custom = stream._M_num_put;
    out = custom != nullptr ? custom->put(out, stream, fill, value)
                            : PutValue(out, stream, fill, value);
  });
}

// The library keeps these answers in the locale from their first use, which would race. Here a
// thread asks again for each number that it reads.
template <typename Char>
const __numpunct_cache<Char>* Punctuation(const locale& from) {
  struct Answers {
    alignas(__numpunct_cache<Char>) char cache[sizeof(__numpunct_cache<Char>)];
    char grouping[kMaxText];
    Char names[2][kMaxText];
  };
  static constinit thread_local Answers answers = {};
  const auto& facet = OrClassic(CustomFacet<numpunct<Char>>(from));
  auto* const cache = new (answers.cache) __numpunct_cache<Char>;
  cache->_M_grouping = answers.grouping;
  cache->_M_grouping_size = CopyText(facet.grouping(), answers.grouping);
  cache->_M_use_grouping = answers.grouping[0] > 0 && answers.grouping[0] != CHAR_MAX;
  cache->_M_allocated = true;  // Or the library takes the locale for the classic one.
  cache->_M_truename = answers.names[1];
  cache->_M_truename_size = CopyText(facet.truename(), answers.names[1]);
  cache->_M_falsename = answers.names[0];
  cache->_M_falsename_size = CopyText(facet.falsename(), answers.names[0]);
  cache->_M_decimal_point = facet.decimal_point();
  cache->_M_thousands_sep = facet.thousands_sep();
  const char* const digits = __num_base::_S_atoms_in;
  OrClassic(CustomFacet<ctype<Char>>(from))
      .widen(digits, digits + __num_base::_S_iend, cache->_M_atoms_in);
  return cache;
}

// Stage 3 of [facet.num.get.virtuals].
template <typename Real>
void Convert(Real (*parse)(const char*, char**), const char* text, Real& value,
             ios_base::iostate& state) {
  char* end = nullptr;
  value = parse(text, &end);
  if (end == text || *end != '\0') {
    value = 0;
    state = ios_base::failbit;
  } else if (std::isinf(value)) {
    value = value > 0 ? numeric_limits<Real>::max() : numeric_limits<Real>::lowest();
    state = ios_base::failbit;
  }
}

}  // namespace

template <>
void __convert_to_v(const char* text, float& value, ios_base::iostate& state,
                    const __c_locale& /*unused*/) noexcept {
  Convert(strtof, text, value, state);
}

template <>
void __convert_to_v(const char* text, double& value, ios_base::iostate& state,
                    const __c_locale& /*unused*/) noexcept {
  Convert(strtod, text, value, state);
}

template <>
void __convert_to_v(const char* text, long double& value, ios_base::iostate& state,
                    const __c_locale& /*unused*/) noexcept {
  Convert(strtold, text, value, state);
}

// `found` has the sizes of the groups from the left, and `rule` from the right. Its last repeats.
bool __verify_grouping(const char* rule, size_t rule_size, const string& found) noexcept {
  const auto wanted = [&](size_t index) {
    return rule[std::min(found.size() - 1 - index, rule_size - 1)];
  };
  for (size_t index = 1; index < found.size(); ++index) {
    if (found[index] != wanted(index)) return false;
  }
  return wanted(0) <= 0 || found[0] <= wanted(0);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define POOLPROOF_PUT(Char, Value, member)                                                    \
  template <>                                                                                 \
  Output<Char> num_put<Char>::member(iter_type out, ios_base& stream, Char fill, Value value) \
      const {                                                                                 \
    return PutValue(out, stream, fill, value);                                                \
  }                                                                                           \
  template <>                                                                                 \
  template <>                                                                                 \
  basic_ostream<Char>& basic_ostream<Char>::_M_insert(Value value) {                          \
    return InsertValue(*this, value);                                                         \
  }

// For these, the header's do_put calls a member template.
#define POOLPROOF_PUT_INTEGER(Char, Value) \
  template <>                              \
  POOLPROOF_PUT(Char, Value, _M_insert_int)

#define POOLPROOF_NUMBER_FACETS(Char)                                            \
  POOLPROOF_PUT_INTEGER(Char, long)                                              \
  POOLPROOF_PUT_INTEGER(Char, long long)                                         \
  POOLPROOF_PUT_INTEGER(Char, unsigned long)                                     \
  POOLPROOF_PUT_INTEGER(Char, unsigned long long)                                \
  POOLPROOF_PUT(Char, bool, do_put)                                              \
  POOLPROOF_PUT(Char, double, do_put)                                            \
  POOLPROOF_PUT(Char, long double, do_put)                                       \
  POOLPROOF_PUT(Char, const void*, do_put)                                       \
  template <>                                                                    \
  void numpunct<Char>::_M_initialize_numpunct(__c_locale) {                      \
    _M_data = new (Allocate(sizeof *_M_data, 1)) __numpunct_cache<Char>;         \
    MakeClassic(*_M_data);                                                       \
  }                                                                              \
  template <>                                                                    \
  numpunct<Char>::~numpunct() {                                                  \
    Free(_M_data);                                                               \
  }                                                                              \
  template <>                                                                    \
  const __numpunct_cache<Char>* __use_cache<__numpunct_cache<Char>>::operator()( \
      const locale& from) const {                                                \
    return Punctuation<Char>(from);                                              \
  }                                                                              \
  POOLPROOF_STANDARD_FACET(numpunct<Char>)                                       \
  POOLPROOF_STANDARD_FACET(num_put<Char>)                                        \
  POOLPROOF_STANDARD_FACET(num_get<Char>)
// NOLINTEND(bugprone-macro-parentheses)

POOLPROOF_FOR_CHARACTERS(POOLPROOF_NUMBER_FACETS)

}  // namespace std
