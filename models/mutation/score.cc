// Runs the mutants against the models, or against the stress tests, and prints the score.

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <functional>
#include <map>
#include <regex>
#include <set>
#include <stdexcept>

#include "models/harness/model_run.h"
#include "models/mutation/mutant.h"
#include "tests/support/process.h"

namespace poolproof::models {
namespace {

constexpr const char* kRow = "{:<26} {:>6} {:>9} {:>9} {:>10}\n";

// Says what killed the mutant, or nothing if it survived.
using Hunter = std::function<std::string(const Mutant&, bool listed)>;

// One search that was cut short, or that missed a point, is no evidence of a broken property.
bool IsBug(const Report& report) {
  return !report.verified() && report.verdict != "incomplete" && report.verdict != "unsupported" &&
         !report.message.starts_with("no execution reaches");
}

// Tries the scenarios that run the mutant's line, smallest first. A harmless mutant would get
// through them all, which is most of the cost, so it meets the large ones only on request.
Hunter ModelHunter(const std::string& model, const Strings& suite, bool thorough) {
  constexpr std::int64_t kSmallStates = 15'000;
  constexpr int kMaxUnfinished = 4;  // Some mutants make every search endless.
  std::vector<Report> baseline;
  for (const std::string& scenario : suite) {
    baseline.push_back(RunModel(model, Mutant{}.In(scenario), {"--jobs=1", "--coverage"}));
    baseline.back().scenario = scenario;
    if (!baseline.back().verified()) throw std::runtime_error(scenario + " fails with no mutant");
  }
  std::ranges::sort(baseline, {}, &Report::states);
  return [=](const Mutant& mutant, bool listed) -> std::string {
    int unfinished = 0;
    for (const Report& sound : baseline) {
      if (listed && !thorough && sound.states > kSmallStates) break;
      if (!sound.ran.contains(mutant.line)) continue;
      const std::string limit = fmt::format("--time-limit={}", 2 + 20 * sound.seconds);
      const Report report = RunModel(model, mutant.In(sound.scenario), {"--jobs=1", limit});
      if (IsBug(report)) return report.verdict + " in " + sound.scenario;
      if (report.verdict == "incomplete" && ++unfinished == kMaxUnfinished) {
        return listed ? "" : "endless searches, the last in " + sound.scenario;
      }
    }
    return "";
  };
}

// One default run of the stress tests, with a shorter watchdog.
Hunter StressHunter(const std::string& tests, bool thorough) {
  const Hunter hunter = [=](const Mutant& mutant, bool listed) -> std::string {
    if (listed && !thorough) return "";
    const testing::Finished run = testing::Run(
        {"env", fmt::format("POOLPROOF_MUTANT={}", mutant.number), "POOLPROOF_WATCHDOG_SECONDS=10",
         "TSAN_OPTIONS=halt_on_error=1 symbolize=0", tests, "--abort"});
    if (run.status == 0) return "";
    static const std::regex kCause("(FAILED|ThreadSanitizer:) .*");
    std::smatch cause;
    return std::regex_search(run.errors, cause, kCause) ? cause.str()
                                                        : fmt::format("exit status {}", run.status);
  };
  if (const std::string killer = hunter({}, false); !killer.empty()) {
    throw std::runtime_error("with no mutant, the stress tests end in " + killer);
  }
  return hunter;
}

// Each group of names must be followed by its reason, which is indented.
std::set<std::string> ReadHarmless(const std::string& path, const std::vector<Mutant>& mutants) {
  std::set<std::string> harmless;
  Strings names;
  for (const std::string& line : ReadLines(path)) {
    if (line.empty() || line[0] == '#') continue;
    if (line[0] == ' ') {
      harmless.insert(names.begin(), names.end());
      names.clear();
    } else if (!std::ranges::contains(mutants, line, &Mutant::name)) {
      throw std::runtime_error(fmt::format("{} lists a mutant that is gone: {}", path, line));
    } else {
      names.push_back(line);
    }
  }
  if (!names.empty()) throw std::runtime_error(path + " gives no reason for " + names[0]);
  return harmless;
}

struct Score {
  int killed = 0;
  int harmless = 0;
  int survived = 0;
  int mislisted = 0;  // Killed, though listed as harmless.

  // Returns the mutant's fate.
  const char* Add(bool is_killed, bool listed) {
    if (is_killed) {
      ++(listed ? mislisted : killed);
      return listed ? "MISLISTED" : "killed";
    }
    ++(listed ? harmless : survived);
    return listed ? "harmless" : "SURVIVED";
  }

  void Print(const std::string& kind) const {
    fmt::print(kRow, kind, killed, harmless, survived, mislisted);
  }
};

int Main(int argc, char** argv) {
  std::string model, suite, list, harmless_list, stress, only;
  bool thorough = false;
  CLI::App app("Scores the mutants of the reference.");
  app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  app.add_option("--mutants", list, "The list of mutants")->required();
  app.add_option("--harmless", harmless_list, "The list of harmless mutants")->required();
  app.add_option("--model", model, "The mutated model");
  app.add_option("--suite", suite, "Its scenarios");
  app.add_option("--stress", stress, "The mutated stress tests, to run in place of the model");
  app.add_option("--only", only, "Run the mutants whose names match this regular expression");
  app.add_flag("--thorough", thorough, "Try the harmless ones as hard as the others");
  CLI11_PARSE(app, argc, argv);

  const std::regex wanted(only);
  const std::vector<Mutant> mutants = ReadMutants(list);
  const auto harmless = ReadHarmless(harmless_list, mutants);
  const Hunter hunt = stress.empty() ? ModelHunter(model, ReadLines(suite), thorough)
                                     : StressHunter(stress, thorough);
  Score total;
  std::map<std::string, Score> by_kind;
  for (const Mutant& mutant : mutants) {
    if (!std::regex_search(mutant.name, wanted)) continue;
    const bool listed = harmless.contains(mutant.name);
    const std::string killer = hunt(mutant, listed);
    by_kind[mutant.kind()].Add(!killer.empty(), listed);
    fmt::print("{:<9} {}:{}: {}\n", total.Add(!killer.empty(), listed), mutant.line.file,
               mutant.line.number, mutant.name);
    if (!killer.empty()) fmt::print("{:12}{}\n", "", killer);
    std::fflush(stdout);
  }
  if (by_kind.empty()) throw std::runtime_error("no mutant's name matches " + only);
  fmt::print("\n");
  fmt::print(kRow, "kind", "killed", "harmless", "survived", "mislisted");
  for (const auto& [kind, score] : by_kind) score.Print(kind);
  total.Print("all");
  // The stress tests promise no score: theirs is for comparison.
  return total.mislisted == 0 && (total.survived == 0 || !stress.empty()) ? 0 : 1;
}

}  // namespace
}  // namespace poolproof::models

int main(int argc, char** argv) try {
  return poolproof::models::Main(argc, argv);
} catch (const std::exception& error) {
  fmt::print(stderr, "mutants: {}\n", error.what());
  return 2;
}
