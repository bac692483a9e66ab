// expect: verified in shared_punctuation
// expect: verified in own_numbers
// expect: verified in own_facet
// expect: verified in global
// expect: verified in missing_name
// expect: verified in shared_regex
// expect: verified in invalid_regex
// Threads may share a const locale and its facets.
#include <cassert>
#include <locale>
#include <regex>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <thread>

template <typename First, typename Second>
void Together(First first, Second second) {
  std::thread other(first);
  second();
  other.join();
}

struct Continental : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  std::string do_grouping() const override { return "\3"; }
  std::string do_truename() const override { return "ja"; }
};

void SharedPunctuation() {
  const std::locale continental(std::locale::classic(), new Continental);
  const auto work = [&] {
    std::stringstream text;
    text.imbue(continental);
    text << 1234567 << ' ' << 0.5 << ' ' << std::boolalpha << true;
    assert(text.str() == "1.234.567 0,5 ja");
    int whole = 0;
    assert(text >> whole && whole == 1234567);
  };
  Together(work, work);
}

struct Dashes : std::num_put<char> {
  iter_type do_put(iter_type out, std::ios_base& stream, char fill, long value) const override {
    *out++ = '-';
    return num_put::do_put(out, stream, fill, value);
  }
};

void OwnNumbers() {
  std::ostringstream out;
  out.imbue(std::locale(out.getloc(), new Dashes));
  out << 1 << 2U << 0.5;
  assert(out.str() == "-120.5");
}

struct Tag : std::locale::facet {
  ~Tag() override { ++destroyed; }
  static inline std::locale::id id;
  static inline int destroyed = 0;
};

void OwnFacet() {
  {
    const std::locale tagged(std::locale(), new Tag);
    const auto work = [tagged] {
      assert(std::has_facet<Tag>(tagged) && !std::has_facet<Tag>(std::locale()));
    };
    Together(work, work);
    assert(tagged.name() == "*" && std::has_facet<Tag>(std::locale().combine<Tag>(tagged)));
  }
  assert(Tag::destroyed == 1);
}

void Global() {
  assert(std::locale() == std::locale("C"));
  std::locale::global(std::locale(std::locale(), new Continental));
  const auto work = [] { assert((std::ostringstream() << 1000).str() == "1.000"); };
  Together(work, work);
}

void MissingName() {
  try {
    const std::locale missing("no such locale");
    assert(false);
  } catch (const std::runtime_error&) {
    assert(std::toupper('a', std::locale()) == 'A');
  }
}

void SharedRegex() {
  const std::regex pattern(R"((\w+)-([[:digit:]]+))", std::regex::icase);
  const auto work = [&] {
    std::cmatch parts;
    assert(std::regex_search("a Worker-12.", parts, pattern) && parts[2] == "12");
    assert(std::regex_replace("job-1", pattern, "$2:$1") == "1:job");
  };
  Together(work, work);
}

void InvalidRegex() {
  try {
    const std::regex pattern("(");
    assert(false);
  } catch (const std::regex_error& error) {
    assert(error.code() == std::regex_constants::error_paren);
  }
}

int main(int, char** argv) {
  const std::string_view scenario = argv[1];
  if (scenario == "shared_punctuation") SharedPunctuation();
  if (scenario == "own_numbers") OwnNumbers();
  if (scenario == "own_facet") OwnFacet();
  if (scenario == "global") Global();
  if (scenario == "missing_name") MissingName();
  if (scenario == "shared_regex") SharedRegex();
  if (scenario == "invalid_regex") InvalidRegex();
}
