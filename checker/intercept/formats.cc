// The parts of std::format that the library's header leaves to its compiled part.

#include "checker/intercept/streams.h"
// After that.
#include <format>

namespace std {

// NOLINTBEGIN(bugprone-macro-parentheses)
#define POOLPROOF_FORMATS(Char)                                                       \
  template basic_format_arg<__format::__format_context<Char>>::handle                 \
  basic_format_arg<__format::__format_context<Char>>::_M_handle_unrecognized() const; \
  template __format::_Sink_iter<Char> __format::__do_vformat_to<Char, 1>(             \
      __format::_Sink_iter<Char>, basic_string_view<Char>, __format::__format_context<Char>&);
// NOLINTEND(bugprone-macro-parentheses)

POOLPROOF_FOR_CHARACTERS(POOLPROOF_FORMATS)

}  // namespace std
