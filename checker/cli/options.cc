#include "checker/cli/options.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <map>
#include <thread>

#include "checker/abi/verdict.h"

namespace poolproof {
namespace {

namespace fs = std::filesystem;

CLI::App& AddGroup(CLI::App& app, const char* name) {
  CLI::App& group = *app.add_option_group(name);
  group.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  return group;
}

// `bazel run` starts a model in a folder of its own, far from the one that the user means.
fs::path FromUsersFolder(const std::string& path) {
  const char* const folder = std::getenv("BUILD_WORKING_DIRECTORY");
  const bool run_by_bazel = folder != nullptr && std::getenv("POOLPROOF_RUN_COMMAND") != nullptr;
  return run_by_bazel ? fs::path(folder) / path : fs::path(path);
}

// Leaves the file as it is, since the search may never end.
std::string CheckWritable(std::string& path) {
  if (path.empty()) return "the path is empty";
  path = FromUsersFolder(path);
  std::error_code ignored;
  const bool existed = fs::exists(fs::symlink_status(path, ignored));
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_NONBLOCK, 0666);
  if (file < 0) return "cannot write " + path + ": " + std::strerror(errno);
  close(file);
  if (!existed) fs::remove(path, ignored);
  return "";
}

void AddOutputFile(CLI::App& group, const char* name, std::string& path, const char* purpose) {
  group.add_option(name, path, purpose)
      ->option_text("FILE")
      ->transform(CLI::Validator(CheckWritable, ""));
}

}  // namespace

CLI::App& AddCommonOptions(CLI::App& app, CheckOptions& options) {
  CLI::App& group = AddGroup(app, "Output and limits");
  group.add_flag("--json", options.json, "Print the result as one JSON object");
  AddOutputFile(group, "--html", options.html, "Also write the report as a page to step through");
  AddOutputFile(group, "--save-schedule", options.save_schedule, "Also write a failure's schedule");
  group.add_option("--time-limit", options.time_limit, "Give up after this long")
      ->option_text("SECONDS [300]")
      ->check(CLI::Range(0.001, 1e9))
      ->check([](const std::string& seconds) {  // NaN passes for any range.
        return std::isnan(std::stod(seconds)) ? seconds + " is not a number" : "";
      });
  group.add_option("--memory-limit", options.memory_limit, "Give up at this much memory")
      ->option_text("MB [4096]")
      ->check(CLI::Range(16, 1 << 30));
  return group;
}

CLI::App& AddReplayOptions(CLI::App& app, CheckOptions& options) {
  CLI::App& group = AddGroup(app, "Replay");
  group.add_option("--schedule", options.schedule, "Run this schedule, or the one in this file")
      ->option_text("SCHEDULE")
      ->transform([](const std::string& argument) -> std::string {
        if (argument.empty()) throw CLI::ValidationError("the schedule is empty");
        std::error_code ignored;
        const fs::path file = FromUsersFolder(argument);
        return fs::exists(file, ignored) ? file.string() : argument;
      });
  return group;
}

void AddHiddenOptions(CLI::App& app, CheckOptions& options) {
  app.add_option("--command-start", options.command_start)->group("");
  app.add_option("--command-end", options.command_end)->group("");
}

void AddReductionOption(CLI::App& app, Rules& rules) {
  static const std::vector<std::string> kNames(std::begin(kReductionNames),
                                               std::end(kReductionNames));
  const auto turn_off = [&](const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      rules.reductions &=
          ~SetOf(static_cast<Reduction>(std::ranges::find(kNames, name) - kNames.begin()));
    }
  };
  app.add_option_function<std::vector<std::string>>("--without", turn_off,
                                                    "Turn one reduction off; may be repeated")
      ->option_text("REDUCTION")
      ->allow_extra_args(false)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->check(CLI::IsMember(kNames));
}

CLI::App& AddSearchOptions(CLI::App& app, CheckOptions& options) {
  CLI::App& group = AddGroup(app, "Search");
  options.search.jobs = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
  group.add_option("--jobs", options.search.jobs, "Processes to search with")
      ->option_text("N [one per core, up to 8]")
      ->check(CLI::Range(1U, kMaxJobs));
  group.add_flag("--timeouts-last", options.search.rules.timeouts_last,
                 "Let a wait time out only when nothing else can run");
  group.add_option("--cores", options.search.cores, "What a program that counts cores is told")
      ->option_text("N,... [1,2,3]")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->check(CLI::Range(1U, 1024U));
  group.add_flag("--fixed-addresses", options.search.rules.fixed_addresses,
                 "Try only one order of blocks, and reuse no address or thread id");
  group.add_option("--scenario", options.scenarios, "Check with this as argv[1]; may be repeated")
      ->option_text("NAME")
      ->allow_extra_args(false)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);

  static const std::map<std::string, Strategy> kStrategies = {
      {"reduced", Strategy::kCached},
      {"unreduced", Strategy::kCached},
      {"relacy-full", Strategy::kRelacyFull},
      {"relacy-random", Strategy::kRelacyRandom}};
  group
      .add_option_function<std::string>(
          "--search",
          [&](const std::string& name) {
            options.search.strategy = kStrategies.at(name);
            if (name != "reduced") options.search.rules.reductions = 0;
          },
          "For a second opinion: unreduced, relacy-full or relacy-random")
      ->option_text("STRATEGY [reduced]")
      ->check(CLI::IsMember(kStrategies));
  AddReductionOption(group, options.search.rules);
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

std::string ShellQuoted(const std::string& word) {
  const auto is_plain = [](unsigned char each) {
    return std::isalnum(each) != 0 || std::strchr("%+,-./:=@_", each) != nullptr;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char each : word) quoted += each == '\'' ? R"('\'')" : std::string(1, each);
  return quoted + "'";
}

std::vector<std::string> ArgumentsOf(const CLI::App& group) {
  std::vector<std::string> arguments;
  for (const CLI::Option* option : group.get_options()) {
    for (const std::string& value : option->results()) {
      // `--name=` would take the next argument as its value.
      arguments.push_back(option->get_name() + (value.empty() ? "" : "=" + value));
      if (value.empty()) arguments.emplace_back();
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
