// cout, cerr, clog and their wide forms, which lie in the program's memory like any other stream.

#include "checker/intercept/streams.h"
// After that.
#include <cstdio>
#include <exception>
#include <mutex>
#include <ostream>
#include <streambuf>
#include <utility>

namespace poolproof::intercept {
namespace {

constinit bool synchronised = true;

// Passes text straight to stdout or stderr.
template <typename Char>
class Console : public std::basic_streambuf<Char> {
 public:
  explicit Console(FILE* file) : file_(file) {}

 private:
  using Traits = std::char_traits<Char>;

  [[gnu::noinline]] std::streamsize xsputn(const Char* text, std::streamsize count) override {
    UseBuffer();
    if constexpr (sizeof(Char) == 1) {
      Print(file_, text, count);
    } else {
      for (const Char* at = text; at != text + count; ++at) {
        const char narrow = *at >= 0 && *at < 128 ? static_cast<char>(*at) : '?';
        Print(file_, &narrow, 1);
      }
    }
    return count;
  }

  Traits::int_type overflow(Traits::int_type character) override {
    if (character == Traits::eof()) return Traits::not_eof(character);
    const auto text = static_cast<Char>(character);
    Console::xsputn(&text, 1);
    return character;
  }

  int sync() override {
    UseBuffer();
    Flush(file_);
    return 0;
  }

  // After sync_with_stdio(false), the library's streams have buffers that nothing guards.
  void UseBuffer() {
    if (!synchronised) buffer_ = 0;
  }

  FILE* file_;
  char buffer_ = 0;
};

template <typename Char>
using Stream = Prebuilt<std::basic_ostream<Char>>;

template <typename Char, bool kErrors>
POOLPROOF_PREBUILT Prebuilt<Console<Char>> console = {
    {}, [](void* storage) { new (storage) Console<Char>(kErrors ? stderr : stdout); }};

template <typename Char, bool kErrors>
void Open(void* storage) {
  auto* const stream = new (storage) std::basic_ostream<Char>(&*console<Char, kErrors>);
  MayBeShared(*stream) = 1;
}

template <typename Char, Stream<Char>& kTied>
void OpenUnbuffered(void* storage) {
  Open<Char, true>(storage);
  auto* const stream = static_cast<std::basic_ostream<Char>*>(storage);
  stream->setf(std::ios_base::unitbuf);
  stream->tie(&*kTied);
}

template <typename Char>
std::ios_base::iostate StateOf(std::basic_ostream<Char>& stream) {
  return MayBeShared(stream) != 0 ? Peek(&stream._M_streambuf_state) : stream.rdstate();
}

template <typename Char>
bool Prepare(std::basic_ostream<Char>& stream) {
  using std::ios_base;
  const bool shared = MayBeShared(stream) != 0;
  if (stream.tie() != nullptr && StateOf(stream) == ios_base::goodbit) stream.tie()->flush();
  const ios_base::iostate found = StateOf(stream);
  if ((found & ios_base::badbit) == 0) return found == ios_base::goodbit;
  if (!shared || (stream.exceptions() & (found | ios_base::failbit)) != 0) {
    stream.setstate(ios_base::failbit);
  } else if ((found & ios_base::failbit) == 0) {
    Poke(&stream._M_streambuf_state, found | ios_base::failbit);
  }
  return false;
}

// A failure here throws nothing, whatever the stream's mask: [ostream.sentry].
template <typename Char>
void Finish(std::basic_ostream<Char>& stream) noexcept {
  using std::ios_base;
  if ((stream.flags() & ios_base::unitbuf) == 0 || StateOf(stream) != ios_base::goodbit ||
      std::uncaught_exceptions() > 0) {
    return;
  }
  try {
    if (stream.rdbuf() != nullptr && stream.rdbuf()->pubsync() == -1) {
      stream._M_streambuf_state |= ios_base::badbit;
    }
  } catch (...) {
    stream._M_streambuf_state |= ios_base::badbit;
  }
}

template <typename Char>
std::basic_ostream<Char>& InsertText(std::basic_ostream<Char>& stream, const Char* text,
                                     std::streamsize length) {
  return Insert(stream, [&](auto& out, Char fill) { PutText(out, stream, fill, text, length); });
}

}  // namespace

// Printing a character reads the width, which another thread's printing may reset.
std::streamsize Width(const std::ios_base* stream) asm("_ZNKSt8ios_base5widthEv");
std::streamsize Width(const std::ios_base* stream) { return Peek(&stream->_M_width); }

POOLPROOF_PREBUILT Stream<char> cout asm("_ZSt4cout") = {{}, Open<char, false>};
POOLPROOF_PREBUILT Stream<char> cerr asm("_ZSt4cerr") = {{}, OpenUnbuffered<char, cout>};
POOLPROOF_PREBUILT Stream<char> clog asm("_ZSt4clog") = {{}, Open<char, true>};
POOLPROOF_PREBUILT Stream<wchar_t> wcout asm("_ZSt5wcout") = {{}, Open<wchar_t, false>};
POOLPROOF_PREBUILT Stream<wchar_t> wcerr asm("_ZSt5wcerr") = {{}, OpenUnbuffered<wchar_t, wcout>};
POOLPROOF_PREBUILT Stream<wchar_t> wclog asm("_ZSt5wclog") = {{}, Open<wchar_t, true>};

}  // namespace poolproof::intercept

namespace std {

// For osyncstream. As in the library, buffers share a few locks.
mutex& __syncbuf_get_mutex(void* buffer) {
  static constinit mutex locks[16];
  return locks[_Hash_impl::hash(buffer) % std::size(locks)];
}

bool ios_base::sync_with_stdio(bool wanted) {
  bool& synchronised = poolproof::intercept::synchronised;
  return wanted ? synchronised : std::exchange(synchronised, false);
}

// The library's own forms of these write to the stream each time, which would race.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define POOLPROOF_SHARED_OUTPUT(Char)                                                  \
  template <>                                                                          \
  basic_ostream<Char>::sentry::sentry(basic_ostream<Char>& stream)                     \
      : _M_ok(poolproof::intercept::Prepare(stream)), _M_os(stream) {}                 \
  template <>                                                                          \
  basic_ostream<Char>::sentry::~sentry() {                                             \
    poolproof::intercept::Finish(_M_os);                                               \
  }                                                                                    \
  template <>                                                                          \
  basic_ostream<Char>& __ostream_insert(basic_ostream<Char>& stream, const Char* text, \
                                        streamsize length) {                           \
    return poolproof::intercept::InsertText(stream, text, length);                     \
  }
// NOLINTEND(bugprone-macro-parentheses)

POOLPROOF_FOR_CHARACTERS(POOLPROOF_SHARED_OUTPUT)

}  // namespace std
