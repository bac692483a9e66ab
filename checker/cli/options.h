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
  bool json = false;
  bool coverage = false;
  std::vector<std::string> scenarios;
  std::string html;
  std::string save_schedule;
  std::string schedule;  // If given, it is replayed and there is no search.
  bool trap = false;
  // What goes before and after `--schedule` in the command that replays a failure.
  std::string command_start;
  std::string command_end;
};

// Each returns the group that holds them.
CLI::App& AddSearchOptions(CLI::App& app, CheckOptions& options);
CLI::App& AddReplayOptions(CLI::App& app, CheckOptions& options);
CLI::App& AddCommonOptions(CLI::App& app, CheckOptions& options);

// `--without`, for a command that does not search.
void AddReductionOption(CLI::App& app, Rules& rules);

// Those that `poolproof` passes to a model, and no user does.
void AddHiddenOptions(CLI::App& app, CheckOptions& options);

std::string ShellQuoted(const std::string& word);

// The arguments that would give another program's group the values that this one was given.
std::vector<std::string> ArgumentsOf(const CLI::App& group);

// Returns the exit status if the program should stop: after --help, or a mistake.
std::optional<int> Parse(CLI::App& app, int argc, char** argv);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_CLI_OPTIONS_H_
