// The `poolproof` command.

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <filesystem>
#include <iterator>
#include <stdexcept>
#include <string>
#include <string_view>

#include "checker/abi/verdict.h"
#include "checker/cli/model_builder.h"
#include "checker/cli/options.h"

namespace poolproof {
namespace {

constexpr const char* kExamples = R"(Flags after `--` go to the compiler.

Examples:
  poolproof check pool_test.cc
  poolproof check --time-limit 60 pool_test.cc pool.cc -- -Iinclude -std=c++17
  poolproof replay --gdb --schedule failure.txt pool_test.cc

Exit status: 0 verified, 1 a bug, 2 unsupported or an error, 3 incomplete.)";

CLI::App& AddCommand(CLI::App& app, const char* name, const char* purpose, ModelSources& sources) {
  CLI::App& command = *app.add_subcommand(name, purpose);
  command.add_option("SOURCE", sources.files, "The program's source files")
      ->required()
      ->check(CLI::ExistingFile);
  command.footer(kExamples);
  return command;
}

std::string ShellWords(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + ShellQuoted(word);
  return text;
}

void RefuseToOverwrite(const ModelSources& sources, const std::string& output) {
  for (const std::string& source : sources.files) {
    std::error_code ignored;
    if (std::filesystem::equivalent(source, output, ignored)) {
      throw std::runtime_error(fmt::format("{} is a source, and would be overwritten", output));
    }
  }
}

std::vector<std::string> ModelArguments(const CLI::App& command, const char* program,
                                        const ModelSources& sources) {
  std::vector<std::string> arguments;
  for (const CLI::App* group : command.get_subcommands({})) {
    std::ranges::copy(ArgumentsOf(*group), std::back_inserter(arguments));
  }
  arguments.push_back(fmt::format("--command-start={} replay{} {}", ShellQuoted(program),
                                  sources.optimise ? "" : " --without optimising",
                                  ShellWords(sources.files)));
  if (!sources.flags.empty()) arguments.push_back("--command-end=-- " + ShellWords(sources.flags));
  return arguments;
}

int Main(int argc, char** argv) {
  ModelSources sources;
  char** const separator = std::find(argv, argv + argc, std::string_view("--"));
  if (separator != argv + argc) sources.flags.assign(separator + 1, argv + argc);

  CLI::App app("Checks a C++ program in every interleaving of its threads.", "poolproof");
  app.set_version_flag("--version", "poolproof " POOLPROOF_VERSION);
  app.footer(kExamples);
  // With a minimum, a misspelt command would be reported as a missing one.
  app.require_subcommand(0, 1);
  app.callback([&] {
    if (app.get_subcommands().empty())
      throw CLI::RequiredError("A command (check, replay or build)");
  });
  app.failure_message([](const CLI::App* /*app*/, const CLI::Error& error) {
    return fmt::format("poolproof: {}\nFlags for the compiler go after `--`. See --help.\n",
                       error.what());
  });

  CheckOptions options;
  CLI::App& check = AddCommand(app, "check", "Check a program", sources);
  AddSearchOptions(check, options);
  AddCommonOptions(check, options);

  CLI::App& replay = AddCommand(app, "replay", "Run the schedule of a failure again", sources);
  replay.add_flag("--gdb", sources.for_debugger, "Run it under gdb, and stop at the failure");
  AddReductionOption(replay, options.search.rules);
  AddReplayOptions(replay, options).get_option("--schedule")->required();
  AddCommonOptions(replay, options);

  std::string executable;
  CLI::App& build =
      AddCommand(app, "build", "Make an executable that checks the program when run", sources);
  build.add_option("-o,--output", executable, "The executable to write")->required();
  build.add_flag("-g,--debug", sources.for_debugger, "Keep what a debugger needs");
  AddReductionOption(build, options.search.rules);

  if (const std::optional<int> status = Parse(app, static_cast<int>(separator - argv), argv)) {
    return *status;
  }
  for (const std::string& output : {options.html, options.save_schedule, executable}) {
    RefuseToOverwrite(sources, output);
  }
  sources.optimise = options.search.rules.Has(Reduction::kOptimising);
  if (build) {
    BuildModel(sources, executable);
    return 0;
  }
  const std::vector<std::string> arguments =
      ModelArguments(check ? check : replay, argv[0], sources);
  if (sources.for_debugger) return BuildAndDebugModel(sources, arguments);
  BuildAndRunModel(sources, arguments);
}

}  // namespace
}  // namespace poolproof

int main(int argc, char** argv) {
  try {
    return poolproof::Main(argc, argv);
  } catch (const std::exception& error) {
    fmt::print(stderr, "poolproof: {}\n", error.what());
    return poolproof::kExitError;
  }
}
