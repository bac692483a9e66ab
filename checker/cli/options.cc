#include "checker/cli/options.h"

#include <algorithm>
#include <map>
#include <thread>

#include "checker/abi/verdict.h"

namespace poolproof {

CLI::App& AddCheckOptions(CLI::App& app, CheckOptions& options) {
  CLI::App& group = *app.add_option_group("Search");
  group.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  options.search.jobs = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);

  group.add_flag("--json", options.json, "Print the result as one JSON object");
  group.add_option("--time-limit", options.time_limit, "Give up after this long")
      ->option_text("SECONDS [300]")
      ->check(CLI::Range(0.001, 1e9));
  group.add_option("--memory-limit", options.memory_limit, "Give up at this much memory")
      ->option_text("MB [4096]")
      ->check(CLI::Range(16, 1 << 30));
  group.add_option("--jobs", options.search.jobs, "Processes to search with")
      ->option_text("N [one per core, up to 8]")
      ->check(CLI::Range(1U, kMaxJobs));
  group.add_flag("--timeouts-last", options.timeouts_last,
                 "Let a wait time out only when nothing else can run");
  group.add_option("--scenario", options.scenarios, "Check with this as argv[1]; may be repeated")
      ->option_text("NAME")
      ->allow_extra_args(false)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);

  static const std::map<std::string, Strategy> kStrategies = {
      {"reduced", Strategy::kReduced},
      {"unreduced", Strategy::kUnreduced},
      {"relacy-full", Strategy::kRelacyFull},
      {"relacy-random", Strategy::kRelacyRandom}};
  group
      .add_option_function<std::string>(
          "--search",
          [&](const std::string& name) { options.search.strategy = kStrategies.at(name); },
          "For a second opinion: unreduced, relacy-full or relacy-random")
      ->option_text("STRATEGY [reduced]")
      ->check(CLI::IsMember(kStrategies));
  group
      .add_option("--executions", options.search.executions,
                  "The most for Relacy's schedulers to run")
      ->option_text("N [100000]")
      ->check(CLI::PositiveNumber);
  group.add_flag("--keep-going", options.search.keep_going,
                 "Search past the first failure, and list every kind in the JSON");
  group.add_flag("--coverage", options.coverage, "List the lines that ran in the JSON");
  return group;
}

std::vector<std::string> ArgumentsOf(const CLI::App& group) {
  std::vector<std::string> arguments;
  for (const CLI::Option* option : group.get_options()) {
    for (const std::string& value : option->results()) {
      arguments.push_back(option->get_name() + "=" + value);
    }
  }
  return arguments;
}

std::optional<int> Parse(CLI::App& app, int argc, char** argv) {
  try {
    app.parse(argc, argv);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kExitError;
  }
}

}  // namespace poolproof
