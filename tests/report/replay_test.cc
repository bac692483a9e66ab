// Saved schedules, and running them again.

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <random>
#include <stdexcept>

#include "checker/cli/saved_schedule.h"
#include "tests/report/run_failures.h"

namespace poolproof::testing {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

// Releases have written the files in this folder, so they never change.
std::string Stored(const std::string& name) { return "tests/report/schedules/" + name + ".txt"; }

Finished Replay(const std::string& schedule) { return Run({kFailures, "--schedule", schedule}); }

std::string AfterVerdict(const std::string& report) { return report.substr(report.find('\n')); }

std::string Save(const std::string& scenario) {
  const std::string file = TemporaryPath("schedule.txt");
  CheckScenario(scenario, {"--save-schedule", file});
  return file;
}

const SavedSchedule kEveryFeature = {
    Verdict::kLivelock,
    "max=2 é:",
    {{{0, {}}, {0, {}}, {12, {3, 0}}, {1, {}}, {1, {}}},
     4,
     {kReductionsOfOperations, /*timeouts_last=*/true, /*format=*/1}}};

TEST_CASE("The last line of a report replays the same steps") {
  const std::string scenario =
      GENERATE("deadlock", "race", "use_after_free", "leak", "livelock", "spurious_wake_up",
               "timeout", "stale_read", "crash", "misuse", "terminate", "unsupported");
  CAPTURE(scenario);
  const Finished found = CheckScenario(scenario);
  const Finished replayed = RunLastLine(found.output);
  CHECK(replayed.status == found.status);
  CHECK_THAT(replayed.output, ContainsSubstring("; replayed"));
  CHECK(AfterVerdict(replayed.output) == AfterVerdict(found.output));
  CHECK(RunLastLine(replayed.output).output == replayed.output);
}

TEST_CASE("A replay keeps the bound that its failure was found under") {
  const Finished found = CheckScenario("deadlock", {"--timeouts-last"});
  CHECK_THAT(RunLastLine(found.output).output,
             ContainsSubstring("; replayed; waits time out only when"));
}

TEST_CASE("A very long failure has a short report, and replays from a file") {
  const std::string folder = TemporaryPath("none").parent_path();
  const std::string report = Run({"env", "TMPDIR=" + folder, kFailures, "--scenario=long"}).output;
  CHECK(std::ranges::count(report, '\n') < 400);
  CHECK_THAT(report, ContainsSubstring("see --html or --json") &&
                         ContainsSubstring("--schedule " + folder));
  CHECK_THAT(RunLastLine(report).output, StartsWith("assertion: at last"));
}

TEST_CASE("The program's printing is silent in a search, and shown once in a replay") {
  const Finished found = CheckScenario("printing");
  CHECK_THAT(found.output + found.errors, !ContainsSubstring("the program chose"));
  CHECK_THAT(RunLastLine(found.output).output, StartsWith("the program chose 2\nassertion: "));

  const Finished as_json = Run({kFailures, "--json", "--schedule", Save("printing")});
  CHECK_THAT(as_json.output, StartsWith("{"));
  CHECK(as_json.errors == "the program chose 2\n");
}

// "failures.cc:12", for the line that has this code.
std::string LineWith(const std::string& code) {
  const std::string source = ReadFile("tests/report/failures.cc");
  const size_t at = source.find(code);
  REQUIRE(at != std::string::npos);
  return "failures.cc:" + std::to_string(1 + std::ranges::count(source.substr(0, at), '\n'));
}

TEST_CASE("A debugger stops on the stack of the thread that fails") {
  const auto [scenario, code] = GENERATE(table<std::string, std::string>({
      {"race", "balance = -1"},
      {"use_after_free", "++borrowed->balance"},
      {"spurious_wake_up", "take-needs-an-item"},
      {"crash", "published.load()->balance"},
      {"deadlock", "Transfer(accounts[0], accounts[1])"},
  }));
  static const std::string kDebuggable = [] {
    std::string program = TemporaryPath("model");
    REQUIRE(Run({Poolproof(), "build", "-g", "-o", program, "tests/report/failures.cc"}).status ==
            0);
    return program;
  }();
  const std::string session = Run({"gdb", "-nx", "-batch", "-ex=run", "-ex=backtrace", "--args",
                                   kDebuggable, "--trap", "--schedule", Save(scenario)})
                                  .output;
  INFO(session);
  // The report names the same lines, so only what follows it counts.
  const size_t stop = session.find("received signal");
  REQUIRE(stop != std::string::npos);
  CHECK_THAT(session.substr(stop), ContainsSubstring(LineWith(code) + "\n"));
}

TEST_CASE("Schedules of version 1 still replay") {
  CHECK_THAT(Replay(Stored("v1_deadlock")).output, StartsWith("deadlock: "));
  CHECK_THAT(Replay(Stored("v1_livelock")).output, StartsWith("livelock: "));
  CHECK_THAT(Replay(Stored("v1_stale_read")).output, ContainsSubstring("load data: 0 (stale)"));
  CHECK(LoadSchedule(Stored("v1_every_feature")) == kEveryFeature);
}

TEST_CASE("A schedule survives an editor") {
  const std::string file = TemporaryPath("mon échec.txt");
  WriteFile(file, "\xEF\xBB\xBF\r\n  " + Encode(kEveryFeature) + " \r\n\r\n");
  CHECK(LoadSchedule(file) == kEveryFeature);
}

TEST_CASE("A schedule that cannot be read is an error that says why") {
  const auto [schedule, cause] = GENERATE(table<std::string, std::string>({
      {"v1:deadlock::deadlock:0x2,1,0,0:240805a7", "damaged: its checksum does not match"},
      {"v1:deadlock::deadlock:0x2,", "may have been cut short"},
      {"v3:anything", "in format 3, and this release of poolproof reads up to format 2"},
      {"missing.txt", "`missing.txt` is neither a schedule nor a file"},
      {"/dev/null", "damaged: it is empty"},
      {"tests/report/failures.cc", "does not start with a version"},
      {Seal("v1:verified:::0"), "names no failure"},
      {Seal("v1:deadlock:fast::0"), "unknown option"},
      {Seal("v1:deadlock:::0x4000000000"), "too long"},
      {Seal("v1:livelock:::0,loop"), "its loop is empty"},
  }));
  const Finished replay = Replay(schedule);
  CHECK(replay.status == 2);
  CHECK(replay.output.empty());
  CHECK_THAT(replay.errors, ContainsSubstring(cause));
}

TEST_CASE("A schedule that no longer fits is an error, and never a pass") {
  const auto [body, cause] = GENERATE(table<std::string, std::string>({
      {"v1:deadlock::deadlock:0,7", "T7 cannot do operation 2 of 2"},
      {"v1:assertion::printing:0,0c9", "main cannot do operation 2 of 2"},
      {"v1:assertion::printing:0,0c1", "runs to its end without the assertion"},
      {"v1:livelock::printing:loop,0", "the threads can now leave its loop"},
  }));
  const Finished replay = Replay(Seal(body));
  CHECK(replay.status == 2);
  CHECK_THAT(replay.errors,
             ContainsSubstring("no longer fits the code") && ContainsSubstring(cause));
}

std::string Mutated(std::string text, std::mt19937& random) {
  static const std::vector<std::string> kPieces = {"",   ",",    ":",           "x",    "c",
                                                   "%",  "loop", "0",           "1",    "2",
                                                   "70", "-1",   "99999999999", "\xff", {'\0'}};
  for (size_t edits = 1 + random() % 3; edits > 0; --edits) {
    const size_t at = random() % (text.size() + 1);
    const size_t length = random() % 3;
    text.replace(at, length, kPieces[random() % kPieces.size()]);
  }
  return text;
}

TEST_CASE("Fuzzing: a changed schedule is refused, and one that is sealed again round-trips") {
  const std::string whole = Encode(kEveryFeature);
  std::mt19937 random(1);
  int accepted = 0;
  for (int round = 0; round < 20'000; ++round) {
    const std::string damaged = Mutated(whole, random);
    const std::string sealed = Seal(Mutated(whole.substr(0, whole.rfind(':')), random));
    CAPTURE(damaged, sealed);
    if (damaged != whole) REQUIRE_THROWS_AS(Decode(damaged), std::runtime_error);
    SavedSchedule saved;
    try {
      saved = Decode(sealed);
    } catch (const std::runtime_error&) {
      continue;
    }
    ++accepted;
    REQUIRE(Decode(Encode(saved)) == saved);
  }
  CHECK(accepted > 1000);
}

TEST_CASE("Fuzzing: no schedule crashes a replay or makes it pass") {
  std::mt19937 random(1);
  for (const char* name : {"v1_deadlock", "v1_livelock", "v1_stale_read"}) {
    for (int round = 0; round < 30; ++round) {
      SavedSchedule saved = LoadSchedule(Stored(name));
      std::vector<Schedule::Operation>& operations = saved.schedule.operations;
      Schedule::Operation& changed = operations[random() % operations.size()];
      changed.thread = random() % 3;
      if (random() % 4 == 0) changed.choices = {static_cast<uint32_t>(random() % 3)};
      CAPTURE(Encode(saved));
      const int status = Replay(Encode(saved)).status;
      CHECK((status == 1 || status == 2));
    }
  }
}

}  // namespace
}  // namespace poolproof::testing
