#include "models/harness/model_run.h"

#include <filesystem>
#include <nlohmann/json.hpp>
#include <regex>
#include <stdexcept>

namespace poolproof::models {
namespace {

using nlohmann::json;

// A generated file's path starts with its output folder.
std::string WorkspacePath(const std::string& path) {
  static const std::regex kOutputFolder("^bazel-out/[^/]+/bin/");
  return std::regex_replace(std::filesystem::path(path).lexically_normal().string(), kOutputFolder,
                            "");
}

Report Parse(const json& object) {
  Report report{};
  object.at("scenario").get_to(report.scenario);
  object.at("verdict").get_to(report.verdict);
  object.at("message").get_to(report.message);
  object.at("sizes").get_to(report.sizes);
  object.at("properties").get_to(report.properties);
  object.at("bounds").get_to(report.bounds);
  object.at("states").get_to(report.states);
  object.at("seconds").get_to(report.seconds);
  for (const json& step : object.value("trace", json::array())) {
    report.traced.insert({WorkspacePath(step.value("file", "")), step.value("line", 0)});
  }
  const json coverage = object.value("coverage", json::object());
  for (const auto& [path, lines] : coverage.items()) {
    const std::string file = WorkspacePath(path);
    for (const int line : lines.value("ran", json::array())) report.ran.insert({file, line});
    for (const int line : lines.value("missed", json::array())) report.missed.insert({file, line});
  }
  return report;
}

}  // namespace

void RunModel(const std::string& model, const Strings& scenarios, const Strings& options,
              const std::function<bool(const Report&)>& on_report) {
  if (scenarios.empty()) return;
  Strings command = {model, "--json"};
  command.insert(command.end(), options.begin(), options.end());
  for (const std::string& scenario : scenarios) command.push_back("--scenario=" + scenario);

  std::size_t reports = 0;
  bool wants_more = true;
  std::string complaints;
  RunCommand(command, [&](const std::string& line) {
    const json object = json::parse(line, nullptr, /*allow_exceptions=*/false);
    if (object.is_object()) {
      ++reports;
      wants_more = on_report(Parse(object));
    } else {
      complaints += "\n" + line;
    }
    return wants_more;
  });
  if (wants_more && reports < scenarios.size()) {
    throw std::runtime_error("the model gave no report for " + scenarios[reports] + complaints);
  }
}

}  // namespace poolproof::models
