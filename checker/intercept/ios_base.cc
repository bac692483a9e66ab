// The state that all streams have.

#include "checker/intercept/streams.h"
// After that.
#include <algorithm>
#include <utility>

using namespace poolproof::intercept;

namespace std {

ios_base::ios_base() noexcept
    : _M_precision(0),
      _M_width(0),
      _M_flags(dec),
      _M_exception(),
      _M_streambuf_state(),
      _M_callbacks(nullptr),
      _M_word_size(_S_local_word_size),
      _M_word(_M_local_word) {}

ios_base::~ios_base() {
  _M_call_callbacks(erase_event);
  _M_dispose_callbacks();
  if (_M_word != _M_local_word) delete[] _M_word;
}

void ios_base::_M_init() noexcept {
  _M_precision = 6;
  _M_width = 0;
  _M_flags = skipws | dec;
  _M_ios_locale = locale();
}

locale ios_base::imbue(const locale& chosen) noexcept {
  locale old = std::exchange(_M_ios_locale, chosen);
  _M_call_callbacks(imbue_event);
  return old;
}

void ios_base::register_callback(event_callback function, int index) {
  _M_callbacks = new _Callback_list(function, index, _M_callbacks);
}

void ios_base::_M_call_callbacks(event what) noexcept {
  for (_Callback_list* each = _M_callbacks; each != nullptr; each = each->_M_next) {
    each->_M_fn(what, *this, each->_M_index);
  }
}

// Streams share the end of their lists after copyfmt. A count leaves out the first owner.
void ios_base::_M_dispose_callbacks() noexcept {
  _Callback_list* each = std::exchange(_M_callbacks, nullptr);
  while (each != nullptr && each->_M_remove_reference() == 0) {
    delete std::exchange(each, each->_M_next);
  }
}

int ios_base::xalloc() noexcept {
  // The library keeps the first four for itself.
  static constinit int next = 4;
  Interact(poolproof::Operation::kUpdate, &next);
  const int index = Peek(&next);
  Poke(&next, index + 1);
  return index;
}

ios_base::_Words& ios_base::_M_grow_words(int index, bool /*is_integer*/) {
  if (index < 0) Stop(poolproof::Verdict::kMisuse, "a negative index for iword or pword", this);
  auto* const words = new _Words[index + size_t{1}];
  std::copy_n(_M_word, _M_word_size, words);
  if (_M_word != _M_local_word) delete[] _M_word;
  _M_word = words;
  _M_word_size = index + 1;
  return words[index];
}

void ios_base::_M_swap(ios_base& other) noexcept {
  std::swap(_M_precision, other._M_precision);
  std::swap(_M_width, other._M_width);
  std::swap(_M_flags, other._M_flags);
  std::swap(_M_exception, other._M_exception);
  std::swap(_M_streambuf_state, other._M_streambuf_state);
  std::swap(_M_callbacks, other._M_callbacks);
  std::swap(_M_local_word, other._M_local_word);
  std::swap(_M_word_size, other._M_word_size);
  std::swap(_M_word, other._M_word);
  if (_M_word == other._M_local_word) _M_word = _M_local_word;
  if (other._M_word == _M_local_word) other._M_word = other._M_local_word;
  std::swap(_M_ios_locale._M_impl, other._M_ios_locale._M_impl);
}

// This stream is new. The other gives up its callbacks and words, and keeps the rest.
void ios_base::_M_move(ios_base& other) noexcept {
  _M_swap(other);
  other._M_precision = _M_precision;
  other._M_width = _M_width;
  other._M_flags = _M_flags;
  other._M_exception = _M_exception;
  other._M_streambuf_state = _M_streambuf_state;
  other._M_ios_locale = _M_ios_locale;
}

// A stream uses a classic facet only when it must, since the standard streams may be built first.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define POOLPROOF_STREAM_FACETS(Char)                                   \
  template <>                                                           \
  void basic_ios<Char>::_M_cache_locale(const locale& from) {           \
    _M_ctype = &OrClassic(CustomFacet<ctype<Char>>(from));              \
    _M_num_put = CustomFacet<num_put<Char>>(from);                      \
    _M_num_get = CustomFacet<num_get<Char>>(from);                      \
  }                                                                     \
  template <>                                                           \
  void basic_ios<Char>::init(basic_streambuf<Char>* buffer) {           \
    _M_init();                                                          \
    _M_cache_locale(_M_ios_locale);                                     \
    const auto* const custom = CustomFacet<ctype<Char>>(_M_ios_locale); \
    _M_fill = custom != nullptr ? custom->widen(' ') : ' ';             \
    _M_fill_init = true;                                                \
    _M_tie = nullptr;                                                   \
    _M_exception = goodbit;                                             \
    _M_streambuf = buffer;                                              \
    _M_streambuf_state = buffer != nullptr ? goodbit : badbit;          \
  }                                                                     \
  template <>                                                           \
  const num_get<Char>& __check_facet(const num_get<Char>* custom) {     \
    return OrClassic(custom);                                           \
  }
// NOLINTEND(bugprone-macro-parentheses)

POOLPROOF_FOR_CHARACTERS(POOLPROOF_STREAM_FACETS)

}  // namespace std
