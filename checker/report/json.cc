// A report for another program.

#include <nlohmann/json.hpp>

#include "checker/report/report.h"

namespace poolproof {
namespace {

using Json = nlohmann::ordered_json;

Json ToJson(const SourceLine& where) {
  return {{"function", where.function}, {"file", where.file}, {"line", where.line}};
}

Json ToJson(const std::vector<SourceLine>& stack) {
  Json json = Json::array();
  for (const SourceLine& frame : stack) json.push_back(ToJson(frame));
  return json;
}

Json ToJson(const std::vector<Story::Status>& statuses, const char* key) {
  Json json = Json::array();
  for (const auto& [thread, text] : statuses) json.push_back({{"thread", thread}, {key, text}});
  return json;
}

Json ToJson(const Story::Step& step) {
  constexpr const char* kKinds[] = {"action", "switch", "failure", "stuck"};
  Json json = {
      {"thread", step.thread}, {"kind", kKinds[static_cast<int>(step.kind)]}, {"text", step.text}};
  json.update(ToJson(step.where()));
  json["stack"] = ToJson(step.stack);
  json["locks"] = ToJson(step.locks, "name");
  json["waits"] = ToJson(step.waits, "text");
  return json;
}

void AddStory(const Story& story, Json& json) {
  json["threads"] = story.thread_count;
  json["trace"] = Json::array();
  for (const Story::Step& step : story.steps) json["trace"].push_back(ToJson(step));
  if (story.cycle_start) json["cycle_start"] = *story.cycle_start;
  json["findings"] = Json::array();
  for (const Story::Finding& finding : story.findings) {
    json["findings"].push_back({{"text", finding.text}, {"stack", ToJson(finding.stack)}});
  }
}

}  // namespace

std::string AsJson(const Report& report) {
  const SearchResult& result = report.result;
  Json json = {{"verdict", Name(result.verdict)}, {"message", result.message},
               {"summary", report.summary()},     {"states", result.states},
               {"steps", result.steps},           {"seconds", result.seconds},
               {"bounds", result.bounds},         {"scenario", report.scenario},
               {"sizes", result.sizes},           {"properties", result.properties},
               {"reached", result.reached},       {"racy_globals", result.racy_globals}};
  json["failures"] = Json::array();
  for (const Verdict verdict : result.failures) json["failures"].push_back(Name(verdict));
  if (result.schedule) {
    for (const Schedule::Operation& operation : result.schedule->operations) {
      json["schedule"].push_back({{"thread", operation.thread}, {"choices", operation.choices}});
    }
    json["saved_schedule"] = report.saved_schedule;
    json["replay"] = report.replay_command;
  }
  if (report.story) AddStory(*report.story, json);
  if (report.coverage) {
    for (const auto& [file, lines] : report.coverage->lines) {
      for (const auto& [line, ran] : lines) {
        json["coverage"][file][ran ? "ran" : "missed"].push_back(line);
      }
    }
  }
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace poolproof
