// The matrices of designs against properties. Each cell is one run of the `designs` model.

#ifndef POOLPROOF_MODELS_PUBLISHED_COMPARISON_H_
#define POOLPROOF_MODELS_PUBLISHED_COMPARISON_H_

#include <map>
#include <set>
#include <string>
#include <vector>

namespace poolproof::published {

struct Finding {
  std::string verdict;
  std::string message;
  std::string scenario = {};
};

struct Column {
  std::string heading;
  std::string pool;  // Settings for the model, in which {} stands for the row's defect.
};

struct Row {
  std::string name;
  std::string property;
  std::string size;      // Core/max/capacity.
  std::string scenario;  // An oracle, and the other settings.
  std::string defect = "none";
  std::set<std::string> skipped = {};            // Headings.
  std::map<std::string, Finding> findings = {};  // By heading.
};

struct Matrix {
  std::vector<Column> columns;
  std::vector<Row> rows;
};

// Both run the checker, from the root of the runfiles. They throw if a search decides nothing.
Matrix CompareExecutors();
Matrix CompareHandMadePools();

std::string AsMarkdown(const Matrix& matrix);

// The scenario of one failure in each row that has any.
std::string FailingScenarios(const Matrix& matrix);

}  // namespace poolproof::published

#endif  // POOLPROOF_MODELS_PUBLISHED_COMPARISON_H_
