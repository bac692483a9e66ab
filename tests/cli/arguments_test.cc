// What the `poolproof` command makes of its arguments, its sources and its surroundings.
// tests/cases covers -DNDEBUG, -std and several sources.

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/report/run_failures.h"

namespace poolproof::testing {
namespace {

namespace fs = std::filesystem;

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::Matches;
using Catch::Matchers::StartsWith;
using Arguments = std::vector<std::string>;

constexpr const char* kCounter = "tests/cli/counter.cc";

Finished RunPoolproof(Arguments arguments) {
  arguments.insert(arguments.begin(), Poolproof());
  return Run(arguments);
}

std::string Source(const std::string& name, const std::string& text) {
  const fs::path file = TemporaryPath(name);
  WriteFile(file, text);
  return file;
}

void CheckRefused(const Finished& run, const std::string& cause) {
  CHECK(run.status == 2);
  CHECK(run.output.empty());
  CHECK_THAT(run.errors, ContainsSubstring(cause));
}

TEST_CASE("A mistake in the arguments is exit status 2, with the cause") {
  const auto [arguments, cause] = GENERATE(table<Arguments, std::string>({
      {{}, "A command (check, replay or build) is required"},
      {{"chekc", kCounter}, "chekc"},
      {{"check"}, "SOURCE is required"},
      {{"check", "missing.cc"}, "File does not exist: missing.cc"},
      {{"check", "tests"}, "is actually a directory: tests"},
      {{"check", "--fast", kCounter}, "--fast"},
      {{"check", "-std=c++17", kCounter}, "Flags for the compiler go after `--`"},
      {{"check", "--jobs", "0", kCounter}, "--jobs"},
      {{"check", "--time-limit", "soon", kCounter}, "--time-limit"},
      {{"check", "--time-limit", "nan", kCounter}, "--time-limit"},
      {{"check", "--memory-limit", "-1", kCounter}, "--memory-limit"},
      {{"check", "--search", "best", kCounter}, "best not in"},
      {{"check", "--html", "missing/page.html", kCounter}, "cannot write missing/page.html"},
      {{"check", kCounter, "--", "--fast"}, "'--fast'"},
      {{"replay", kCounter}, "--schedule is required"},
      {{"build", kCounter}, "--output is required"},
  }));
  CAPTURE(arguments);
  CheckRefused(RunPoolproof(arguments), cause);
}

TEST_CASE("A program that cannot be built is exit status 2, with the cause") {
  CheckRefused(RunPoolproof({"check", Source("a.cc", "int main() { return missing; }")}),
               "a.cc:1:21: error: use of undeclared identifier 'missing'");
  CheckRefused(RunPoolproof({"check", Source("a.cc", "")}), "has no main function");
  CheckRefused(RunPoolproof({"check", kCounter, Source("a.cc", "int main() {}")}), "'main'");
}

TEST_CASE("An output never overwrites a source") {
  const std::string source = Source("a.cc", "int main() {}");
  CheckRefused(RunPoolproof({"check", "--html", source, source}), "would be overwritten");
  CHECK(ReadFile(source) == "int main() {}");
}

TEST_CASE("A missing or unsuitable Clang is named") {
  const fs::path compiler = TemporaryPath("clang++-22");
  const Arguments check = {"env", "PATH=" + compiler.parent_path().string(), Poolproof(), "check",
                           kCounter};
  CheckRefused(Run(check), "clang++-22 is not on the PATH");

  WriteFile(compiler, "#!/bin/sh\necho clang version 14.0.6\n");
  fs::permissions(compiler, fs::perms::owner_all);
  CheckRefused(Run(check), "is not Clang 22 (its version is `clang version 14.0.6`)");
}

TEST_CASE("Help has examples, and the version is one line") {
  for (const Arguments& arguments : {Arguments{"--help"}, Arguments{"replay", "--help"}}) {
    const Finished help = RunPoolproof(arguments);
    CHECK(help.status == 0);
    CHECK_THAT(help.output, ContainsSubstring("Examples:\n  poolproof check pool_test.cc"));
  }
  const Finished version = RunPoolproof({"--version"});
  CHECK(version.status == 0);
  CHECK_THAT(version.output, Matches("poolproof \\d+\\.\\d+\\.\\d+\n"));
}

TEST_CASE("It works from any folder, through a link, and writes only what it is asked to") {
  const fs::path folder = fs::path(Source("a.cc", ReadFile(kCounter))).parent_path();
  const fs::path link = TemporaryPath("link");
  fs::create_symlink(Poolproof(), link);
  const Finished check = Run({"env", "-C", folder, "TMPDIR=" + folder.string(), link, "check",
                              "--json", "--html", "page.html", "a.cc"});
  CHECK(check.status == 1);
  CHECK_THAT(check.output, StartsWith(R"({"verdict":"assertion")"));
  CHECK_THAT(ReadFile(folder / "page.html"), ContainsSubstring("assert(count == 2);"));
  CHECK(std::distance(fs::directory_iterator(folder), {}) == 2);
}

TEST_CASE("A source from Windows, under any name, is checked and replayed") {
  std::string text = "\xEF\xBB\xBF";
  for (const char each : ReadFile(kCounter)) text += each == '\n' ? "\r\n" : std::string(1, each);
  const std::string name = "l'été $(false) 1.cpp";
  const Finished check = RunPoolproof({"check", Source(name, text), "--", "-DWORDS=a b;"});
  CHECK_THAT(check.output, StartsWith("assertion: assert(count == 2) failed, at " + name + ":23 "));

  const Finished replay = RunLastLine(check.output);
  CHECK(replay.status == 1);
  CHECK_THAT(replay.output, ContainsSubstring(name + ":23 (replayed)"));
}

TEST_CASE("A saved schedule replays under gdb, and does not fit the program once that is fixed") {
  const std::string schedule = TemporaryPath("failure.txt");
  REQUIRE(RunPoolproof({"check", "--save-schedule", schedule, kCounter}).status == 1);

  const Finished debugged = Run({"sh", "-c", R"(echo print count | "$@")", "sh", Poolproof(),
                                 "replay", "--gdb", "--schedule", schedule, kCounter});
  CHECK_THAT(debugged.output, ContainsSubstring("main () at tests/cli/counter.cc:23"));
  CHECK_THAT(debugged.output, ContainsSubstring("$1 = 1\n"));

  CheckRefused(RunPoolproof({"replay", "--schedule", schedule, kCounter, "--", "-DFIXED"}),
               "no longer fits the code");
  CHECK(RunPoolproof({"check", kCounter, "--", "-DFIXED"}).status == 0);
}

}  // namespace
}  // namespace poolproof::testing
