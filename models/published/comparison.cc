#include "models/published/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "models/harness/model_run.h"

namespace poolproof::published {
namespace {

Finding Check(const Row& row, const Column& column) {
  const std::string scenario =
      fmt::format("{} core={} max={} capacity={} {}", row.scenario, row.size[0], row.size[2],
                  row.size[4], fmt::format(fmt::runtime(column.pool), row.defect));
  const models::Report report =
      models::RunModel("models/published/designs", scenario, {"--jobs=1"});
  Finding finding = {report.verdict, report.message, scenario};
  if (finding.verdict == "incomplete" || finding.verdict == "unsupported" ||
      finding.message.starts_with("bad scenario")) {
    throw std::runtime_error(fmt::format("{}: {}: {}", scenario, finding.verdict, finding.message));
  }
  return finding;
}

Matrix Fill(std::vector<Column> columns, std::vector<Row> rows) {
  for (Row& row : rows) {
    for (const Column& column : columns) {
      if (!row.skipped.contains(column.heading)) row.findings[column.heading] = Check(row, column);
    }
  }
  return {std::move(columns), std::move(rows)};
}

std::string Cell(const Row& row, const Column& column) {
  const auto found = row.findings.find(column.heading);
  if (found == row.findings.end()) return "-";
  return found->second.verdict == "verified" ? "holds" : "FAILS";
}

}  // namespace

// A row without a number is the row above it less the cause of the defect, or a property of its
// own.
Matrix CompareExecutors() {
  const std::vector<Column> columns = {{"JDK", "pool=jdk"},           {"No retry", "pool=no-retry"},
                                       {"3.0.5", "pool=dubbo-3.0.5"}, {"3.0.6", "pool=dubbo-3.0.6"},
                                       {"Tomcat", "pool=tomcat"},     {"Ours", "pool=eager"}};
  std::vector<Row> rows = {
      {"0 last slot", "no-spurious-rejection", "0/1/1",
       "NoSpuriousRejection policy=throw submitters=2"},
      {"1 one idle worker", "eager-growth", "1/2/5",
       "EagerGrowth policy=throw warm_up=1 tasks_each=2"},
      {"2 expiry", "no-lost-task", "0/1/1", "NoLostTask policy=throw submitters=2 expiry=1"},
      {"  without expiry", "no-lost-task", "0/1/1", "NoLostTask policy=throw submitters=2"},
      {"3 termination", "clean-shutdown", "1/1/1",
       "CleanShutdown policy=throw warm_up=1 tasks_each=2"},
      {"4 task in transit", "no-spurious-rejection", "2/2/1",
       "NoSpuriousRejection policy=throw warm_up=2 tasks_each=2"},
      {"5 expiring worker", "eager-growth", "1/2/5",
       "GrowsForEachTask policy=throw warm_up=2 tasks_each=2 expiry=1"},
      {"  none expiring", "eager-growth", "1/2/5",
       "GrowsForEachTask policy=throw warm_up=2 tasks_each=2"},
      {"6 discarding", "no-spurious-rejection", "0/1/5",
       "NoSpuriousRejection policy=discard submitters=2"},
      {"  throwing", "no-spurious-rejection", "0/1/5",
       "NoSpuriousRejection policy=throw submitters=2"},
      {"7 one at a time", "no-needless-growth", "1/2/1",
       "NoNeedlessGrowth policy=throw tasks_each=2"},
      // Defect 3 breaks the skipped designs in this scenario too, so a failure would say nothing.
      {.name = "8 cancelled start",
       .property = "clean-shutdown",
       .size = "1/1/1",
       .scenario = "CleanShutdown policy=throw submitters=2",
       .skipped = {"3.0.5", "3.0.6", "Tomcat"}},
      {"  overload", "within-bounds", "0/1/1", "WithinBounds policy=throw submitters=3"}};
  return Fill(columns, std::move(rows));
}

Matrix CompareHandMadePools() {
  const std::vector<Column> columns = {{"Original", "pool=hand-made defect={}"},
                                       {"Repaired", "pool=hand-made"},
                                       {"Ours", "pool=growable"}};
  std::vector<Row> rows = {
      {"equal workers", "clean-shutdown", "2/2/1", "CleanShutdown submitters=0", "equal-workers"},
      {"sleeping worker", "clean-shutdown", "1/1/1", "CleanShutdown submitters=0", "wakes-nobody"},
      {"task just taken", "clean-shutdown", "1/1/1", "CleanShutdown", "drops-taken-job"},
      {"queued task", "clean-shutdown", "1/1/1", "CleanShutdown", "abandons-queue"},
      {"blocked producer", "clean-shutdown", "1/1/1", "ShutdownWakesSubmitters tasks_each=3",
       "producers-hang"},
      {"late execute", "clean-shutdown", "1/1/1", "CleanShutdown submitters=0",
       "execute-after-shutdown"},
      {"late addWorkers", "clean-shutdown", "1/2/1", "CleanShutdown submitters=0",
       "grows-after-shutdown"},
      {"throwing task", "survives-faults", "1/1/1", "NoLostTask tasks_each=2 tasks_throw=1",
       "throw-kills-worker"},
      {"caller runs", "no-lost-wakeup", "1/1/1", "CallerRunsStallsNobody tasks_each=2",
       "policy-under-lock"},
      {"blocking policy", "no-lost-wakeup", "1/1/1", "NoLostWakeup tasks_each=2",
       "policy-under-lock"},
      {"negative count", "within-bounds", "1/2/1", "NegativeCount", "unchecked-count"},
      {"huge count", "within-bounds", "1/2/1", "HugeCount", "unchecked-count"},
      {"short timeout", "no-spurious-rejection", "1/1/1", "WaitsBeforeRefusing", "short-timeout"},
      {"failed start", "survives-faults", "1/2/1", "ReachesMaxAfterFailedStart", "no-roll-back"},
      {"signal", "no-lost-wakeup", "2/2/1", "NoLostWakeup submitters=2 tasks_each=3"},
      {"count read twice", "within-bounds", "1/3/1",
       "WithinBounds submitters=0 growers=3 grow_by=1-2"}};
  return Fill(columns, std::move(rows));
}

std::string AsMarkdown(const Matrix& matrix) {
  using Line = std::vector<std::string>;
  std::vector<Line> lines = {{"Case", "Property", "Size"}};
  for (const Column& column : matrix.columns) lines[0].push_back(column.heading);
  lines.emplace_back(lines[0].size(), "---");
  for (const Row& row : matrix.rows) {
    Line& line = lines.emplace_back(Line{row.name, row.property, row.size});
    for (const Column& column : matrix.columns) line.push_back(Cell(row, column));
  }
  for (size_t index = 0; index < lines[0].size(); ++index) {
    size_t width = 0;
    for (const Line& line : lines) width = std::max(width, line[index].size());
    for (Line& line : lines) line[index].resize(width, ' ');
  }
  std::string text;
  for (const Line& line : lines) text += fmt::format("| {} |\n", fmt::join(line, " | "));
  return text;
}

std::string FailingScenarios(const Matrix& matrix) {
  std::string text;
  for (const Row& row : matrix.rows) {
    const auto failed = std::ranges::find_if(
        row.findings, [](const auto& cell) { return cell.second.verdict != "verified"; });
    if (failed == row.findings.end()) continue;
    text += fmt::format("{:<18} '{}'\n", row.name, failed->second.scenario);
  }
  return text;
}

}  // namespace poolproof::published
