// Every line of the reference runs in some model.

#include <fmt/format.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <filesystem>
#include <map>
#include <regex>

#include "models/harness/model_run.h"
#include "models/harness/source.h"
#include "tests/support/process.h"

namespace poolproof::models {
namespace {

using testing::ReadFile;

constexpr const char* kModel = "models/models";
constexpr const char* kSuite = "models/default_suite.txt";

class Coverage {
 public:
  Coverage() {
    for (const auto& header : std::filesystem::directory_iterator("reference")) {
      if (header.path().extension() != ".h") continue;
      const Source source(ReadFile(header.path()));
      // A class's implicit members, which nobody wrote, are put down to its first line.
      const std::regex type(R"(\b(class|struct) \w+[^\n;]*\{\n)");
      const std::string& code = source.code();
      for (std::sregex_iterator each(code.begin(), code.end(), type), end; each != end; ++each) {
        implicit_.insert({header.path(), source.LineAt(each->position())});
      }
      for (const auto [open, close] : source.CodeBlocks()) {
        blocks_.emplace(Line{header.path(), source.LineAt(open)}, source.LineAt(close));
      }
    }
  }

  // Runs the scenarios until no gap is left, and returns the gaps, one to a line.
  std::string GapsLeftBy(const Strings& scenarios) {
    for (const std::string& scenario : scenarios) {
      const Report report = RunModel(kModel, scenario, {"--jobs=1", "--coverage"});
      ran_.insert(report.ran.begin(), report.ran.end());
      missed_.insert(report.missed.begin(), report.missed.end());
      if (Gaps().empty()) break;
    }
    return Gaps();
  }

 private:
  std::string Gaps() const {
    std::string gaps;
    for (const Line& line : missed_) {
      if (!line.file.starts_with("reference/") || ran_.contains(line) || implicit_.contains(line))
        continue;
      gaps += fmt::format("{}:{}: no model runs this line\n", line.file, line.number);
    }
    // The checker knows nothing of code that was never instantiated, so the source is asked.
    for (const auto& [first, last] : blocks_) {
      const Line end = {first.file, last};
      if (ran_.lower_bound(first) != ran_.upper_bound(end)) continue;
      gaps += fmt::format("{}:{}: no model enters this body\n", first.file, first.number);
    }
    return gaps;
  }

  std::multimap<Line, int> blocks_;  // The first and last line of each.
  std::set<Line> implicit_;
  std::set<Line> ran_;
  std::set<Line> missed_;
};

TEST_CASE("the default suite runs every line of the reference") {
  const std::string gaps = Coverage().GapsLeftBy(ReadLines(kSuite));
  if (!gaps.empty()) FAIL(gaps);
}

TEST_CASE("one scenario alone leaves gaps") {
  using Catch::Matchers::ContainsSubstring;
  const std::string gaps = Coverage().GapsLeftBy({"ReceiverMayDestroyQueue"});
  CHECK_THAT(gaps, ContainsSubstring("no model runs this line"));
  CHECK_THAT(gaps, ContainsSubstring("no model enters this body"));
}

TEST_CASE("the body of a template that nothing uses is found") {
  const Source source("template <class T> struct A {\n  T f() const { return T{}; }  // ) {\n};");
  REQUIRE(source.CodeBlocks().size() == 1);
  CHECK(source.LineAt(source.CodeBlocks()[0].open) == 2);
}

TEST_CASE("the default suite has every scenario of the catalog") {
  const std::string suite = "\n" + ReadFile(kSuite);
  const std::string catalog = ReadFile("models/scenarios/catalog.cc");
  const std::regex entry(R"(\n +(SCENARIO|SWEPT)\((\w+))");
  std::sregex_iterator each(catalog.begin(), catalog.end(), entry);
  REQUIRE(each != std::sregex_iterator());
  for (; each != std::sregex_iterator(); ++each) {
    INFO(each->str(2));
    CHECK(std::regex_search(suite, std::regex("\n" + each->str(2) + "\\b")));
  }
}

}  // namespace
}  // namespace poolproof::models
