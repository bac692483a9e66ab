// Checks each program in tests/cases, whose opening comments say what to expect:
//
//   // expect: VERDICT[|VERDICT] [with COMPILER_FLAGS]   one check for each such line
//   // expect: VERDICT[|VERDICT] in SCENARIO              one check for all such lines
//   // flags: COMPILER_FLAGS
//   // options: CHECKER_OPTIONS
//   // with: MORE_SOURCES
//   // says: TEXT THAT THE REPORT CONTAINS
//   // replays: A SCHEDULE THAT A RELEASE SAVED
//
// The verdict `any-bug` stands for each that has exit status 1.

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <filesystem>
#include <iterator>
#include <map>
#include <regex>
#include <set>
#include <sstream>

#include "tests/support/process.h"

namespace poolproof::testing {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> Words(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

std::map<std::string, std::vector<std::string>> ReadHeader(const fs::path& file) {
  std::map<std::string, std::vector<std::string>> header;
  std::istringstream text(ReadFile(file));
  for (std::string line; std::getline(text, line) && line.starts_with("//");) {
    const size_t colon = line.find(": ");
    if (colon != std::string::npos)
      header[line.substr(3, colon - 3)].push_back(line.substr(colon + 2));
  }
  return header;
}

int StatusFor(const std::string& verdict) {
  if (verdict == "verified") return 0;
  if (verdict == "unsupported") return 2;
  return verdict == "incomplete" ? 3 : 1;
}

void CheckVerdict(const std::string& verdict, const std::string& expected) {
  if (expected == "any-bug") {
    CHECK(StatusFor(verdict) == 1);
  } else {
    CHECK_THAT(verdict, Catch::Matchers::Matches(expected));
  }
}

// `expected` has a verdict for each report that the command prints.
void CheckCommand(const std::vector<std::string>& command, const std::vector<std::string>& expected,
                  const std::vector<std::string>& phrases) {
  const Finished check = Run(command);
  INFO(check.output << check.errors);
  static const std::regex kVerdictLine(R"(([a-z-]+)[: ].*\(.*\d+ states?, .*)");
  std::vector<std::string> verdicts;
  std::istringstream output(check.output);
  for (std::string line; std::getline(output, line);) {
    if (std::smatch match; std::regex_match(line, match, kVerdictLine))
      verdicts.push_back(match[1]);
  }
  REQUIRE(verdicts.size() == expected.size());
  int status = 0;
  for (size_t index = 0; index < verdicts.size(); ++index) {
    INFO("report " << index + 1);
    CheckVerdict(verdicts[index], expected[index]);
    const int own = StatusFor(verdicts[index]);
    if (status == 0 || (own != 0 && own < status)) status = own;
  }
  CHECK(check.status == status);
  for (const std::string& phrase : phrases) {
    CHECK_THAT(check.output, Catch::Matchers::ContainsSubstring(phrase));
  }
}

void CheckCase(const fs::path& file) {
  auto header = ReadHeader(file);
  std::vector<std::string> command = {Poolproof(), "check", file};
  const auto append = [&](const std::string& key, const fs::path& folder) {
    for (const std::string& line : header[key]) {
      for (const std::string& word : Words(line)) command.push_back(folder / word);
    }
  };
  append("options", "");
  append("with", file.parent_path());
  command.emplace_back("--");
  append("flags", "");

  REQUIRE(!header["expect"].empty());
  std::vector<std::string> with_scenarios = command;
  std::vector<std::string> of_scenarios;
  for (const std::string& expectation : header["expect"]) {
    const std::vector<std::string> words = Words(expectation);
    if (words.size() == 3 && words[1] == "in") {
      with_scenarios.insert(std::ranges::find(with_scenarios, "--"), "--scenario=" + words[2]);
      of_scenarios.push_back(words[0]);
      continue;
    }
    INFO("expect: " << expectation);
    std::vector<std::string> variant = command;
    if (words.size() > 2) variant.insert(variant.end(), words.begin() + 2, words.end());
    CheckCommand(variant, {words[0]}, header["says"]);
  }
  if (!of_scenarios.empty()) CheckCommand(with_scenarios, of_scenarios, header["says"]);

  command[1] = "replay";
  for (const std::string& schedule : header["replays"]) {
    std::vector<std::string> replay = command;
    replay.insert(replay.begin() + 2, "--schedule=" + schedule);
    const Finished replayed = Run(replay);
    INFO(replayed.output << replayed.errors);
    const std::string verdict = replayed.output.substr(0, replayed.output.find(':'));
    CHECK(schedule.starts_with("v1:" + verdict + ":"));
    CHECK(replayed.status == 1);
  }
}

// One test for each file, so that shards can divide them.
const bool kRegistered = [] {
  struct Invoker : Catch::ITestInvoker {
    explicit Invoker(fs::path path) : file(std::move(path)) {}
    void invoke() const override { CheckCase(file); }
    fs::path file;
  };
  std::set<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator("tests/cases")) {
    const fs::path& file = entry.path();
    const bool is_source = file.extension() == ".cc" || file.extension() == ".c";
    if (is_source && file.parent_path().filename() != "parts") files.insert(file);
  }
  for (const fs::path& file : files) {
    const Catch::AutoReg registration(Catch::Detail::make_unique<Invoker>(file),
                                      CATCH_INTERNAL_LINEINFO, "", {file.native()});
  }
  return true;
}();

}  // namespace
}  // namespace poolproof::testing
