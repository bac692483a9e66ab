// What the stand-ins for streams and locales have in common. Include this first.
//
// The streams are the library's own templates, which stream_templates.cc instantiates. The other
// files supply the parts that the library has only compiled, and specialise the few members that
// write to something which threads may share. When they are linked, a specialisation wins.

#ifndef POOLPROOF_CHECKER_INTERCEPT_STREAMS_H_
#define POOLPROOF_CHECKER_INTERCEPT_STREAMS_H_

#include <bits/c++config.h>

// A member cannot be specialised once its class is said to be instantiated elsewhere.
#undef _GLIBCXX_EXTERN_TEMPLATE
#define _GLIBCXX_EXTERN_TEMPLATE 0
// Nor once std::print has used it.
#define _GLIBCXX_NO_INLINE_PRINT

#include <ios>
#include <locale>
#include <new>
#include <ostream>

#include "checker/intercept/library.h"

// Makes the definitions of `macro` for both kinds of character.
#define POOLPROOF_FOR_CHARACTERS(macro) macro(char) macro(wchar_t)

namespace poolproof::intercept {

// A locale holds only the facets that the program has put in it, so that a program is linked with
// just the classic ones that it uses. The standard kinds of facet have the first places.
template <typename Facet>
inline constexpr size_t kPlaceOf = SIZE_MAX;
template <typename Char>
inline constexpr size_t kWide = sizeof(Char) > 1 ? 1 : 0;
template <typename Char>
inline constexpr size_t kPlaceOf<std::ctype<Char>> = 0 + kWide<Char>;
template <typename Char>
inline constexpr size_t kPlaceOf<std::numpunct<Char>> = 2 + kWide<Char>;
template <typename Char>
inline constexpr size_t kPlaceOf<std::num_put<Char>> = 4 + kWide<Char>;
template <typename Char>
inline constexpr size_t kPlaceOf<std::num_get<Char>> = 6 + kWide<Char>;
template <typename Char>
inline constexpr size_t kPlaceOf<std::collate<Char>> = 8 + kWide<Char>;
template <typename Char>
inline constexpr size_t kPlaceOf<std::time_put<Char>> = 10 + kWide<Char>;
inline constexpr size_t kStandardPlaces = 12;

inline const std::locale::facet* FacetAt(const std::locale::_Impl* facets, size_t place) {
  return place < facets->_M_facets_size ? facets->_M_facets[place] : nullptr;
}

// Null if the locale has the classic one.
template <typename Facet>
const Facet* CustomFacet(const std::locale& locale) {
  return static_cast<const Facet*>(FacetAt(locale._M_impl, kPlaceOf<Facet>));
}

template <typename Facet>
POOLPROOF_PREBUILT inline Prebuilt<Facet> classic = {{},
                                                     [](void* storage) { new (storage) Facet; }};

template <typename Facet>
const Facet& OrClassic(const Facet* custom) {
  return custom != nullptr ? *custom : *classic<Facet>;
}

// Threads may print to cout and its like at once: [iostream.objects.overview]. A word that the
// stand-ins have no other use for marks these.
inline long& MayBeShared(std::ios_base& stream) { return stream._M_word_zero._M_iword; }

// Returns the width for one piece of output, and resets it.
inline std::streamsize TakeWidth(std::ios_base& stream) {
  if (MayBeShared(stream) == 0) return stream.width(0);
  const std::streamsize width = Peek(&stream._M_width);
  if (width != 0) Poke(&stream._M_width, 0);
  return width;
}

// Pads it to the stream's width.
template <typename Char>
[[gnu::noinline]] void PutText(std::ostreambuf_iterator<Char>& out, std::ios_base& stream,
                               Char fill, const Char* text, std::streamsize length) {
  std::streamsize padding = TakeWidth(stream) - length;
  const bool pads_after = (stream.flags() & std::ios_base::adjustfield) == std::ios_base::left;
  if (pads_after) out._M_put(text, length);
  for (; padding > 0; --padding) out._M_put(&fill, 1);
  if (!pads_after) out._M_put(text, length);
}

// What every formatted output does around `put`: [ostream.formatted.reqmts].
template <typename Char, typename Put>
std::basic_ostream<Char>& Insert(std::basic_ostream<Char>& stream, Put put) {
  const typename std::basic_ostream<Char>::sentry ready(stream);
  if (!ready) return stream;
  std::ostreambuf_iterator<Char> out(stream);
  try {
    put(out, stream.fill());
  } catch (...) {
    stream._M_setstate(std::ios_base::badbit);
  }
  if (out.failed()) stream.setstate(std::ios_base::badbit);
  return stream;
}

}  // namespace poolproof::intercept

// Lets use_facet and has_facet find a standard kind of facet, which may be asked for as const.
#define POOLPROOF_FIND_FACET(Asked, Facet)                                                   \
  template <>                                                                                \
  const Facet* __try_use_facet<Asked>(const locale& from) noexcept {                         \
    return &poolproof::intercept::OrClassic(poolproof::intercept::CustomFacet<Facet>(from)); \
  }
#define POOLPROOF_STANDARD_FACET(Facet) \
  POOLPROOF_FIND_FACET(Facet, Facet) POOLPROOF_FIND_FACET(const Facet, Facet)

#endif  // POOLPROOF_CHECKER_INTERCEPT_STREAMS_H_
