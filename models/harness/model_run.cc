#include "models/harness/model_run.h"

#include <filesystem>
#include <nlohmann/json.hpp>
#include <regex>
#include <stdexcept>

#include "tests/support/process.h"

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

Report RunModel(const std::string& model, const std::string& scenario, Strings options) {
  options.insert(options.begin(), {model, "--json", "--scenario=" + scenario});
  const testing::Finished run = testing::Run(options);
  const json object = json::parse(run.output, nullptr, /*allow_exceptions=*/false);
  if (!object.is_object()) {
    throw std::runtime_error("the model gave no report for " + scenario + "\n" + run.errors);
  }
  return Parse(object);
}

}  // namespace poolproof::models
