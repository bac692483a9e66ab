#include "checker/cli/outputs.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

#include "checker/cli/console.h"
#include "checker/cli/saved_schedule.h"

namespace poolproof {
namespace {

namespace fs = std::filesystem;

// A longer schedule goes in a file, since a shell would not pass it on.
constexpr size_t kLongestInlineSchedule = 32'000;
constexpr size_t kLongestFileStem = 100;

void WriteFile(const std::string& path, const std::string& text) {
  if (!(std::ofstream(path, std::ios::binary) << text << std::flush)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path);
  }
}

std::string KeepInFile(const std::string& schedule) {
  const char* const outputs = TestVariable("TEST_UNDECLARED_OUTPUTS_DIR");
  std::string path = (outputs != nullptr ? outputs : fs::temp_directory_path()) / "schedule.XXXXXX";
  close(mkstemp(path.data()));
  WriteFile(path, schedule + "\n");
  return path;
}

}  // namespace

const char* TestVariable(const char* name) {
  return std::getenv("POOLPROOF_IS_TEST") != nullptr ? std::getenv(name) : nullptr;
}

Outputs::Outputs(const CheckOptions& options, std::string executable)
    : options_(options), executable_(std::move(executable)) {}

void Outputs::Add(Report report) {
  const SearchResult& result = report.result;
  if (result.schedule) {
    report.saved_schedule = Encode({result.verdict, report.scenario, *result.schedule});
    report.replay_command = ReplayCommand(report.saved_schedule);
  }
  fmt::print("{}", options_.json ? AsJson(report) : AsText(report, WantsColour()));
  if (std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write the report");
  }

  const int status = ExitCode(result.verdict);
  const bool is_gravest = exit_status_ == 0 || (status != 0 && status < exit_status_);
  if (is_gravest) {
    exit_status_ = status;
    if (!options_.html.empty()) WriteFile(options_.html, AsHtml(report));
    if (!options_.save_schedule.empty() && result.schedule) {
      WriteFile(options_.save_schedule, report.saved_schedule + "\n");
    }
  }
  WriteForBazel(report);
}

std::string Outputs::ReplayCommand(const std::string& schedule) const {
  const char* const through_bazel = std::getenv("POOLPROOF_RUN_COMMAND");
  std::string command = !options_.command_start.empty() ? options_.command_start
                        : through_bazel != nullptr      ? through_bazel
                                                        : ShellQuoted(executable_);
  const bool fits = schedule.size() <= kLongestInlineSchedule;
  command += " --schedule " + ShellQuoted(fits ? schedule : KeepInFile(schedule));
  // It sets how much the program may allocate.
  if (options_.memory_limit != CheckOptions().memory_limit) {
    command += fmt::format(" --memory-limit {}", options_.memory_limit);
  }
  return options_.command_end.empty() ? command : command + " " + options_.command_end;
}

void Outputs::WriteForBazel(const Report& report) {
  const char* const xml = TestVariable("XML_OUTPUT_FILE");
  const char* const target = TestVariable("TEST_TARGET");
  const char* const folder = TestVariable("TEST_UNDECLARED_OUTPUTS_DIR");
  if (xml == nullptr || target == nullptr || folder == nullptr) return;
  reports_.push_back(report);
  WriteFile(xml, AsJunit(target, reports_));
  if (!report.story) return;
  std::string stem =
      report.scenario.empty() ? "report" : report.scenario.substr(0, kLongestFileStem);
  std::ranges::replace_if(stem, [](unsigned char each) { return std::isalnum(each) == 0; }, '_');
  while (fs::exists(fs::path(folder) / (stem + ".html"))) stem += '_';
  WriteFile(fs::path(folder) / (stem + ".html"), AsHtml(report));
}

}  // namespace poolproof
