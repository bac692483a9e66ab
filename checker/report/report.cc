#include "checker/report/report.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace poolproof {

std::string AsText(const Report& report) {
  const SearchResult& result = report.result;
  std::string text = report.scenario.empty() ? "" : report.scenario + ": ";
  text += Name(result.verdict);
  if (!result.message.empty()) text += ": " + result.message;
  text += fmt::format(" ({} states, {:.2f} s", result.states, result.seconds);
  for (const std::string& bound : result.bounds) text += "; " + bound;
  text += ")\n";
  for (const TraceEntry& entry : report.trace) {
    text += fmt::format("  thread {}: {}", entry.thread, entry.text);
    if (entry.where) {
      text += fmt::format(" in {} at {}:{}", entry.where->function, entry.where->file,
                          entry.where->line);
    }
    text += '\n';
  }
  return text;
}

std::string AsJson(const Report& report) {
  const SearchResult& result = report.result;
  nlohmann::ordered_json json = {{"verdict", Name(result.verdict)},
                                 {"message", result.message},
                                 {"states", result.states},
                                 {"steps", result.steps},
                                 {"seconds", result.seconds},
                                 {"bounds", result.bounds},
                                 {"scenario", report.scenario},
                                 {"sizes", result.sizes},
                                 {"properties", result.properties},
                                 {"reached", result.reached},
                                 {"racy_globals", result.racy_globals}};
  json["failures"] = nlohmann::json::array();
  for (const Verdict verdict : result.failures) json["failures"].push_back(Name(verdict));
  if (result.schedule) {
    for (const Schedule::Operation& operation : result.schedule->operations) {
      json["schedule"].push_back({{"thread", operation.thread}, {"choices", operation.choices}});
    }
    for (const TraceEntry& entry : report.trace) {
      const SourceLine where = entry.where.value_or(SourceLine{});
      json["trace"].push_back({{"thread", entry.thread},
                               {"text", entry.text},
                               {"function", where.function},
                               {"file", where.file},
                               {"line", where.line}});
    }
  }
  if (report.coverage) {
    for (const auto& [file, lines] : report.coverage->lines) {
      for (const auto& [line, ran] : lines)
        json["coverage"][file][ran ? "ran" : "missed"].push_back(line);
    }
  }
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace poolproof
