// A report for a browser: page.html, with the JSON report and the sources inside it.

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <string_view>

#include "checker/report/report.h"

namespace poolproof {
namespace {

using Json = nlohmann::json;

#pragma clang diagnostic ignored "-Wc23-extensions"
constexpr char kPage[] = {
#embed "checker/report/page.html"
};
constexpr std::string_view kPlaceholder = "REPORT_GOES_HERE";

Json SourcesOf(const Story& story) {
  std::set<std::string> files;
  for (const Story::Step& step : story.steps) {
    for (const SourceLine& frame : step.stack) files.insert(frame.file);
  }
  for (const Story::Finding& finding : story.findings) {
    for (const SourceLine& frame : finding.stack) files.insert(frame.file);
  }
  Json sources = Json::array();
  for (const std::string& file : files) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) continue;
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    sources.push_back(Json::array({file, text.str()}));
  }
  return sources;
}

}  // namespace

std::string AsHtml(const Report& report) {
  Json data = Json::parse(AsJson(report));
  data["verdict_line"] = VerdictLine(report);
  data["sources"] = report.story ? SourcesOf(*report.story) : Json::array();

  // With no `<`, nothing in the data can end the element that holds it.
  std::string escaped;
  for (const char each : data.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    escaped += each == '<' ? std::string_view("\\u003c") : std::string_view(&each, 1);
  }
  std::string page(kPage, sizeof kPage);
  return page.replace(page.find(kPlaceholder), kPlaceholder.size(), escaped);
}

}  // namespace poolproof
