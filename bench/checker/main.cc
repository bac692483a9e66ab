// Times the checker against Spin and stock Relacy, and prints the ratios from this one run.

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <chrono>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <regex>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "tests/support/process.h"

namespace poolproof::bench {
namespace {

namespace fs = std::filesystem;
using Command = std::vector<std::string>;

const fs::path kFolder = fs::absolute("bench/checker");
constexpr int kStoppedByTimeout = 124;

struct Settings {
  int rounds = 5;
  int limit_seconds = 60;
};

struct Timing {
  double seconds;
  testing::Finished finished;

  bool timed_out() const { return finished.status == kStoppedByTimeout; }
};

Command operator+(Command start, const Command& rest) {
  start.insert(start.end(), rest.begin(), rest.end());
  return start;
}

Timing TimeOnce(const Command& command) {
  const auto start = std::chrono::steady_clock::now();
  const testing::Finished finished = testing::Run(command);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  if (finished.status != 0 && finished.status != kStoppedByTimeout) {
    throw std::runtime_error(fmt::format("this failed: {}\n{}{}", fmt::join(command, " "),
                                         finished.output, finished.errors));
  }
  return {taken.count(), finished};
}

// The median round, by wall time of the whole process. A long run is not repeated.
Timing Time(const Command& command, const Settings& settings) {
  std::vector<Timing> rounds = {TimeOnce(command)};
  while (std::ssize(rounds) < settings.rounds && rounds[0].seconds < 10) {
    rounds.push_back(TimeOnce(command));
  }
  std::ranges::sort(rounds, {}, &Timing::seconds);
  return rounds[rounds.size() / 2];
}

Timing TimePeer(const Command& command, const Settings& settings) {
  return Time(Command{"timeout", std::to_string(settings.limit_seconds)} + command, settings);
}

struct Size {
  int submitters;
  int tasks;
  int max;
  int capacity;

  std::string text() const { return fmt::format("{},{},{},{}", submitters, tasks, max, capacity); }
  Command Define(const char* s, const char* k, const char* m, const char* q) const {
    const auto define = [](const char* name, int to) { return fmt::format("-D{}={}", name, to); };
    return {define(s, submitters), define(k, tasks), define(m, max), define(q, capacity)};
  }
  Command ForCpp() const { return Define("SUBMITTERS", "TASKS", "MAX_WORKERS", "CAPACITY"); }
};

class Benchmark {
 public:
  explicit Benchmark(const Settings& settings) : settings_(settings) { fs::current_path(scratch_); }
  Benchmark(const Benchmark&) = delete;
  ~Benchmark() { fs::remove_all(scratch_); }

  void Run() const {
    fmt::print("{:<24}{:>12}{:>10}{:>8}{:>14}{:>12}\n", "", "states", "search s", "MB",
               "from source s", "peer / ours");
    for (const auto& [size, with_relacy] : {std::pair(Size{2, 1, 2, 1}, true),
                                            {{3, 2, 2, 2}, false},
                                            {{3, 2, 3, 2}, false},
                                            {{4, 2, 3, 2}, false}}) {
      const double ours = Ours("pool " + size.text(), kFolder / "programs/pool.cc", size.ForCpp());
      Spin(size, ours);
      if (with_relacy) Relacy(size, ours);
    }
    for (const fs::path& program :
         std::set<fs::path>(fs::directory_iterator(kFolder / "programs"), {})) {
      if (program.extension() == ".cc" && program.stem() != "pool")
        Ours(program.stem(), program, {});
    }
  }

 private:
  double Ours(const std::string& name, const fs::path& program, const Command& flags) const {
    TimeOnce(Command{poolproof_, "build", "-o", "model", program, "--"} + flags);
    const Timing search = Time({"./model", "--json"}, settings_);
    const Timing whole = TimeOnce(Command{poolproof_, "check", program, "--"} + flags);
    const uint64_t states = nlohmann::json::parse(search.finished.output)["states"];
    fmt::print("{:<24}{:>12}{:>10.3f}{:>8}{:>14.2f}\n", name, states, search.seconds,
               search.finished.peak_megabytes, whole.seconds);
    return search.seconds;
  }

  void Spin(const Size& size, double ours) const {
    TimeOnce(Command{"spin"} + size.Define("S", "K", "M", "Q") +
             Command{"-a", kFolder / "pool.pml"});
    TimeOnce({"gcc", "-O2", "-w", "-DSAFETY", "-o", "pan", "pan.c"});
    const Timing pan = TimePeer({"./pan", "-m100000", "-w22"}, settings_);
    PrintPeer("Spin", pan, R"(errors: 0\s+(\S+) states, stored)", ours);
  }

  void Relacy(const Size& size, double ours) const {
    TimeOnce(Command{"clang++-22", "-O2", "-w", "-o", "relacy", kFolder / "relacy_pool.cc"} +
             size.ForCpp());
    PrintPeer("Relacy (executions)", TimePeer({"./relacy"}, settings_), R"(iterations: (\d+))",
              ours);
  }

  static void PrintPeer(const std::string& name, const Timing& peer, const char* count_pattern,
                        double ours) {
    std::smatch count;
    if (!peer.timed_out() &&
        !std::regex_search(peer.finished.output, count, std::regex(count_pattern))) {
      throw std::runtime_error(name + " did not verify the pool:\n" + peer.finished.output);
    }
    fmt::print("  {:<22}{:>12}{:>10.3f}{:>8}{:>26}\n", name,
               peer.timed_out() ? "unfinished" : count.str(1), peer.seconds,
               peer.finished.peak_megabytes,
               fmt::format("{}{:.1f}", peer.timed_out() ? "over " : "", peer.seconds / ours));
  }

  const Settings settings_;
  const std::string poolproof_ = testing::Poolproof();
  const fs::path scratch_ = testing::TemporaryPath("").parent_path();
};

}  // namespace
}  // namespace poolproof::bench

int main(int argc, char** argv) try {
  CLI::App app("Times the checker against Spin and stock Relacy.");
  poolproof::bench::Settings settings;
  app.option_defaults()->always_capture_default();
  app.add_option("--rounds", settings.rounds, "How many times to run each short search")
      ->check(CLI::PositiveNumber);
  app.add_option("--limit", settings.limit_seconds, "Seconds after which a peer is stopped")
      ->check(CLI::PositiveNumber);
  CLI11_PARSE(app, argc, argv);
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  poolproof::bench::Benchmark(settings).Run();
} catch (const std::exception& error) {
  fmt::print(stderr, "poolproof: {}\n", error.what());
  return 2;
}
