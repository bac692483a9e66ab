// Checks that end early: at a limit, or at Ctrl-C.

#include <sys/stat.h>
#include <unistd.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <thread>

#include "tests/report/run_failures.h"

namespace poolproof::testing {
namespace {

namespace fs = std::filesystem;

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::Matches;

// A check in a process group of its own, as a shell would start it.
class Foreground {
 public:
  Foreground(const std::string& jobs, const std::string& source)
      : process_({"setsid", "env", "TMPDIR=" + temporary_.string(), Poolproof(), "check", "--jobs",
                  jobs, source}) {}

  int CountProcesses() const {
    int count = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator("/proc")) {
      const auto pid =
          static_cast<pid_t>(std::strtol(entry.path().filename().c_str(), nullptr, 10));
      count += pid != 0 && getpgid(pid) == process_.pid() ? 1 : 0;
    }
    return count;
  }

  bool HasTemporaryFiles() const { return !fs::is_empty(temporary_); }
  std::string ErrorsSoFar() const { return process_.ErrorsSoFar(); }

  Finished PressCtrlC() {
    kill(-process_.pid(), SIGINT);
    Finished finished = process_.Wait();
    CHECK(CountProcesses() == 0);
    CHECK(!HasTemporaryFiles());
    return finished;
  }

 private:
  const fs::path temporary_ = TemporaryPath("none").parent_path();
  Process process_;
};

TEST_CASE("A search that reaches a limit is incomplete, and says which and how far it got") {
  const std::string jobs = GENERATE("--jobs=1", "--jobs=2");
  const auto [limit, reason] = GENERATE(table<std::string, std::string>({
      {"--time-limit=0.3", "the time limit of 0.3 s"},
      {"--memory-limit=32", "the memory limit of 32 MB"},
  }));
  const Finished check = CheckScenario("endless", {jobs, limit});
  CHECK(check.status == 3);
  CHECK_THAT(check.output, Matches("incomplete: " + reason + " was reached .*\\d+ states?, .*\n"));
}

TEST_CASE("A bug in one scenario outranks a limit in another") {
  CHECK(CheckScenario("endless", {"--time-limit=0.3", "--scenario=verified"}).status == 3);
  CHECK(CheckScenario("race", {"--memory-limit=32", "--scenario=endless"}).status == 1);
}

TEST_CASE("Ctrl-C while compiling leaves nothing behind") {
  const fs::path source = TemporaryPath("a.cc");
  const fs::path header = source.parent_path() / "pipe.h";
  WriteFile(source, "#include \"pipe.h\"\n");
  REQUIRE(mkfifo(header.c_str(), 0600) == 0);
  Foreground check(GENERATE("1", "2"), source);

  // This opens once the compiler does, which then waits for the text.
  const std::ofstream pipe(header);
  CHECK(check.CountProcesses() >= 2);
  CHECK(check.HasTemporaryFiles());

  const Finished finished = check.PressCtrlC();
  CHECK(finished.status == 2);
  CHECK_THAT(finished.errors, ContainsSubstring("interrupted while building"));
}

TEST_CASE("A log gets plain progress, and Ctrl-C says how far the search got") {
  const int jobs = GENERATE(1, 2);
  const fs::path source = TemporaryPath("a.cc");
  WriteFile(source, R"(#include "checker/model.h"
                       volatile unsigned long path = 1;
                       int main() {
                         while (path < 1UL << 62) path = 2 * path + poolproof::Choose(2);
                       })");
  Foreground check(std::to_string(jobs), source);
  while (!check.ErrorsSoFar().ends_with('\n') || check.CountProcesses() < jobs) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }

  const Finished finished = check.PressCtrlC();
  CHECK(finished.status == 3);
  CHECK_THAT(finished.errors,
             Matches("(searching: \\d+ s, \\d+ states, \\d+ a second, depth \\d+, \\d+ MB\n)+"));
  CHECK_THAT(finished.output,
             Matches("incomplete: the search was interrupted \\([1-9]\\d* states?, .*\n"));
}

}  // namespace
}  // namespace poolproof::testing
