// Checks each program in tests/cases, whose opening comments say what to expect:
//
//   // expect: VERDICT[|VERDICT] [with COMPILER_FLAGS]   one check for each such line
//   // flags: COMPILER_FLAGS
//   // options: CHECKER_OPTIONS
//   // with: MORE_SOURCES
//   // says: TEXT THAT THE REPORT CONTAINS

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <filesystem>
#include <iterator>
#include <map>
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
  for (const std::string& expectation : header["expect"]) {
    const std::vector<std::string> words = Words(expectation);
    std::vector<std::string> variant = command;
    if (words.size() > 2) variant.insert(variant.end(), words.begin() + 2, words.end());
    const Finished check = Run(variant);
    INFO("expect: " << expectation << "\n" << check.output << check.errors);
    const std::string verdict = check.output.substr(0, check.output.find_first_of(": "));
    CHECK_THAT(verdict, Catch::Matchers::Matches(words[0]));
    CHECK(check.status == StatusFor(verdict));
    for (const std::string& text : header["says"]) {
      CHECK_THAT(check.output, Catch::Matchers::ContainsSubstring(text));
    }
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
    if (file.extension() == ".cc" && file.parent_path().filename() != "parts") files.insert(file);
  }
  for (const fs::path& file : files) {
    const Catch::AutoReg registration(Catch::Detail::make_unique<Invoker>(file),
                                      CATCH_INTERNAL_LINEINFO, "", {file.native()});
  }
  return true;
}();

}  // namespace
}  // namespace poolproof::testing
