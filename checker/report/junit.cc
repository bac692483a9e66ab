// Reports for a test runner.

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "checker/report/report.h"

namespace poolproof {
namespace {

std::string AsValidUtf8(const std::string& text) {
  using Json = nlohmann::json;
  return Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
}

std::string Escaped(const std::string& text) {
  std::string escaped;
  for (const char each : AsValidUtf8(text)) {
    if (std::string_view("&<>\"").contains(each)) {
      escaped += fmt::format("&#{};", static_cast<int>(each));
    } else {
      escaped += each != '\n' && static_cast<unsigned char>(each) < ' ' ? ' ' : each;
    }
  }
  return escaped;
}

bool Fails(const Report& report) { return report.result.verdict != Verdict::kVerified; }

}  // namespace

std::string AsJunit(const std::string& suite, std::span<const Report> reports) {
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "<testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\">\n",
      Escaped(suite), reports.size(), std::ranges::count_if(reports, Fails));
  for (const Report& report : reports) {
    xml += fmt::format(R"(<testcase classname="{}" name="{}" time="{:.3f}">)", Escaped(suite),
                       Escaped(report.scenario.empty() ? suite : report.scenario),
                       report.result.seconds);
    const std::string text = Escaped(AsText(report, /*in_colour=*/false));
    xml += Fails(report)
               ? fmt::format(R"(<failure type="{}" message="{}">{}</failure>)",
                             Name(report.result.verdict), Escaped(VerdictLine(report)), text)
               : fmt::format("<system-out>{}</system-out>", text);
    xml += "</testcase>\n";
  }
  return xml + "</testsuite>\n</testsuites>\n";
}

}  // namespace poolproof
