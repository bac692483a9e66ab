// The reductions must change nothing: every way of searching a program has to agree.
//
// POOLPROOF_PROGRAMS and POOLPROOF_FIRST_SEED choose the programs.

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "tests/soundness/program_generator.h"
#include "tests/support/process.h"

namespace poolproof::testing {
namespace {

constexpr uint64_t kProgramsPerModel = 50;

struct Findings {
  std::string verdict;
  std::set<std::string> outcomes;
  std::set<std::string> failures;
  std::set<uint64_t> racy_globals;
  std::set<std::string> bounds;

  bool races() const { return failures.contains("data-race"); }
};

uint64_t Setting(const char* name, uint64_t otherwise) {
  const char* const value = std::getenv(name);
  return value != nullptr ? std::stoull(value) : otherwise;
}

// Holds many programs, so that they are compiled at once.
class Model {
 public:
  Model(uint64_t first, uint64_t end, std::vector<std::string> options) {
    std::string source = ProgramPrelude() + "#include <cstdlib>\n";
    std::string main = "int main(int, char** argv) {\n  switch (std::atoi(argv[1])) {\n";
    for (uint64_t seed = first; seed < end; ++seed) {
      const std::string name = std::to_string(seed);
      source += GenerateProgram(seed);
      main.append("    case ").append(name).append(": program_").append(name);
      main += "::Run(); break;\n";
      scenarios_.push_back("--scenario=" + name);
    }
    const std::string file = TemporaryPath("programs.cc");
    WriteFile(file, source + main + "  }\n}\n");
    options.insert(options.begin(), {Poolproof(), "build", "-o", executable_, file});
    const Finished build = Run(options);
    INFO(build.errors);
    REQUIRE(build.status == 0);
  }

  std::vector<Findings> Search(std::vector<std::string> command) const {
    command.insert(command.begin(),
                   {executable_, "--json", "--keep-going", "--jobs=1", "--time-limit=60"});
    command.insert(command.end(), scenarios_.begin(), scenarios_.end());
    std::istringstream lines(Run(command).output);
    std::vector<Findings> all;
    for (std::string line; std::getline(lines, line);) {
      const nlohmann::json json = nlohmann::json::parse(line);
      all.push_back({json["verdict"], json["reached"], json["failures"], json["racy_globals"],
                     json["bounds"]});
    }
    REQUIRE(all.size() == scenarios_.size());
    return all;
  }

 private:
  const std::string executable_ = TemporaryPath("model");
  std::vector<std::string> scenarios_;
};

// Once threads race, their plain accesses interleave more finely than the reduced search's steps.
// That is undefined behaviour, so from there on only the races themselves are compared.
void CheckSame(const Findings& reduced, const Findings& other) {
  CHECK(reduced.races() == other.races());
  CHECK(reduced.racy_globals == other.racy_globals);
  if (other.races()) return;
  CHECK(reduced.verdict == other.verdict);
  CHECK(reduced.failures == other.failures);
  CHECK(reduced.outcomes == other.outcomes);
}

void CheckFindsAll(const Findings& reduced, const Findings& other) {
  CHECK(std::ranges::includes(reduced.racy_globals, other.racy_globals));
  if (reduced.races()) return;
  CHECK(std::ranges::includes(reduced.failures, other.failures));
  CHECK(std::ranges::includes(reduced.outcomes, other.outcomes));
}

TEST_CASE("The reduced search finds what the unreduced one and Relacy's schedulers find") {
  const uint64_t first = Setting("POOLPROOF_FIRST_SEED", 0);
  const uint64_t end = first + Setting("POOLPROOF_PROGRAMS", 200);
  std::set<std::string> verdicts;
  for (uint64_t start = first; start < end; start += kProgramsPerModel) {
    // A program whose stores can come early is always optimised, so half of the models have none.
    const bool has_early_stores = start / kProgramsPerModel % 2 == 1;
    const std::string flag = has_early_stores ? "-UNO_EARLY_STORES" : "-DNO_EARLY_STORES";
    const uint64_t last = std::min(start + kProgramsPerModel, end);
    const Model model(start, last, {"--", flag});
    const Model plain =
        has_early_stores ? model : Model(start, last, {"--without=optimising", "--", flag});
    const auto reduced = model.Search({});
    const auto unreduced = plain.Search({"--search=unreduced"});
    CHECK(unreduced[0].bounds.contains("the model was built with optimising on") ==
          has_early_stores);
    const auto full = model.Search({"--search=relacy-full", "--executions=500"});
    const auto random = model.Search({"--search=relacy-random", "--executions=100"});
    for (size_t index = 0; index < reduced.size(); ++index) {
      INFO("seed " << start + index << "\n" << GenerateProgram(start + index));
      CHECK(reduced[index].verdict != "incomplete");
      CHECK(reduced[index].verdict != "unsupported");
      CheckSame(reduced[index], unreduced[index]);
      CheckFindsAll(reduced[index], full[index]);
      CheckFindsAll(reduced[index], random[index]);
      verdicts.insert(reduced[index].verdict);
    }
  }
  // Agreement would mean little if every program were right, or none.
  CHECK(verdicts.contains("verified"));
  CHECK(verdicts.contains("data-race"));
  CHECK(verdicts.contains("livelock"));
}

}  // namespace
}  // namespace poolproof::testing
