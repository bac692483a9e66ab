// The `poolproof` command.

#include <fmt/format.h>

#include <algorithm>
#include <exception>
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

Exit status: 0 verified, 1 a bug, 2 unsupported or an error, 3 incomplete.)";

CLI::App& AddCommand(CLI::App& app, const char* name, const char* purpose, ModelSources& sources) {
  CLI::App& command = *app.add_subcommand(name, purpose);
  command.add_option("SOURCE", sources.files, "The program's source files")
      ->required()
      ->check(CLI::ExistingFile);
  return command;
}

int Main(int argc, char** argv) {
  ModelSources sources;
  char** const separator = std::find(argv, argv + argc, std::string_view("--"));
  if (separator != argv + argc) sources.flags.assign(separator + 1, argv + argc);

  CLI::App app("Checks a C++ program in every interleaving of its threads.", "poolproof");
  app.set_version_flag("--version", "poolproof " POOLPROOF_VERSION);
  app.footer(kExamples);
  app.require_subcommand(1);

  CheckOptions options;
  CLI::App& check = AddCommand(app, "check", "Check a program", sources);
  const CLI::App& search = AddCheckOptions(check, options);

  std::string executable;
  CLI::App& build =
      AddCommand(app, "build", "Make an executable that checks the program when run", sources);
  build.add_option("-o,--output", executable, "The executable to write")->required();
  build.add_flag("-g,--debug", sources.for_debugger, "Keep what a debugger needs");

  if (const std::optional<int> status = Parse(app, static_cast<int>(separator - argv), argv)) {
    return *status;
  }
  if (check) BuildAndRunModel(sources, ArgumentsOf(search));
  BuildModel(sources, executable);
  return 0;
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
