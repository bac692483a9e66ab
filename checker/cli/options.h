// The options of a check. `poolproof check` and the model executables that it builds share them.

#ifndef POOLPROOF_CHECKER_CLI_OPTIONS_H_
#define POOLPROOF_CHECKER_CLI_OPTIONS_H_

#include <CLI/CLI.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "checker/search/strategy.h"

namespace poolproof {

struct CheckOptions {
  SearchOptions search;
  double time_limit = 300;
  uint64_t memory_limit = 4096;
  bool timeouts_last = false;
  bool json = false;
  bool coverage = false;
  std::vector<std::string> scenarios;
};

// Returns the group that holds them.
CLI::App& AddCheckOptions(CLI::App& app, CheckOptions& options);

// The arguments that would give another program's group the values that this one was given.
std::vector<std::string> ArgumentsOf(const CLI::App& group);

// Returns the exit status if the program should stop: after --help, or a mistake.
std::optional<int> Parse(CLI::App& app, int argc, char** argv);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_CLI_OPTIONS_H_
