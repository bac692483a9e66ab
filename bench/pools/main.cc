// Times the eager executor against its peers, and prints the ratios from this one run.

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <array>
#include <cstdio>
#include <functional>
#include <ranges>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/pools/contenders.h"
#include "bench/pools/workloads.h"
#include "tests/support/process.h"

namespace poolproof::bench {
namespace {

struct Column {
  const char* title;
  const char* unit;
  bool more_is_better;
};

constexpr std::array<Column, 5> kColumns = {{
    {"1 to 2", "M tasks/s", true},
    {"4 to 4", "M tasks/s", true},
    {"cold burst", "ms over 10", false},
    {"to start", "us", false},
    {"idle CPU", "ms in 100", false},
}};

struct Contender {
  std::string name;
  std::function<std::vector<double>()> measure;
  std::array<std::vector<double>, kColumns.size()> samples = {};

  double Figure(std::size_t column) const { return Median(samples[column]); }
};

Contender Java(const std::string& name) {
  return {name, [name] {
            const testing::Finished java =
                testing::Run({"java", "-cp",
                              "/usr/share/java/tomcat10-util.jar:/usr/share/java/tomcat10-juli.jar",
                              "bench/pools/JavaPeers.java", name});
            std::istringstream output(java.output);
            auto figures = std::views::istream<double>(output) | std::ranges::to<std::vector>();
            if (java.status != 0 || figures.size() != kColumns.size()) {
              throw std::runtime_error("Java failed on " + name + ": " + java.errors);
            }
            return figures;
          }};
}

void PrintRow(const std::string& label, const std::function<std::string(std::size_t)>& cell) {
  fmt::print("{:<18}", label);
  for (std::size_t column = 0; column < kColumns.size(); ++column)
    fmt::print("{:>14}", cell(column));
  fmt::print("\n");
}

// The first contender is ours.
void Report(const std::vector<Contender>& contenders) {
  PrintRow("", [](std::size_t column) { return kColumns[column].title; });
  PrintRow("", [](std::size_t column) { return kColumns[column].unit; });
  for (const Contender& contender : contenders) {
    PrintRow(contender.name,
             [&](std::size_t column) { return fmt::format("{:.2f}", contender.Figure(column)); });
  }
  fmt::print("\nHow many times better than each peer; below 1 is worse.\n");
  for (auto peer = contenders.begin() + 1; peer != contenders.end(); ++peer) {
    PrintRow(peer->name, [&](std::size_t column) -> std::string {
      if (column + 1 == kColumns.size()) return "";  // A ratio of two near-zeros says nothing.
      const double ratio = contenders[0].Figure(column) / peer->Figure(column);
      return fmt::format("{:.2f}", kColumns[column].more_is_better ? ratio : 1 / ratio);
    });
  }
}

void Run(int rounds) {
  std::vector<Contender> contenders = {
      {"poolproof", MeasureAll<Ours>},
      Java("Tomcat"),
      Java("JDK"),
      {"asio", MeasureAll<Asio>},
      {"oneTBB", MeasureAll<Tbb>},
      {"Taskflow", MeasureAll<Taskflow>},
      {"mutex and deque", MeasureAll<MutexAndDeque>},
  };
  // Taking turns spreads a noisy spell over all contenders.
  for (int round = 1; round <= rounds; ++round) {
    fmt::print(stderr, "round {} of {}\n", round, rounds);
    for (Contender& contender : contenders) {
      const std::vector<double> figures = contender.measure();
      for (std::size_t column = 0; column < kColumns.size(); ++column) {
        contender.samples[column].push_back(figures[column]);
      }
    }
  }
  fmt::print("Medians of {} rounds on {} cores. \"1 to 2\" is 1 producer and 2 workers.\n\n",
             rounds, std::thread::hardware_concurrency());
  Report(contenders);
}

}  // namespace
}  // namespace poolproof::bench

int main(int argc, char** argv) {
  CLI::App app("Times the eager executor against other thread pools.");
  int rounds = 5;
  app.add_option("--rounds", rounds, "How many times to measure each pool")
      ->check(CLI::PositiveNumber)
      ->capture_default_str();
  CLI11_PARSE(app, argc, argv);
  try {
    poolproof::bench::Run(rounds);
  } catch (const std::runtime_error& error) {
    fmt::print(stderr, "poolproof: {}\n", error.what());
    return 2;
  }
}
