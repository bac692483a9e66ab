// Runs a built model, and reads its JSON report.

#ifndef POOLPROOF_MODELS_HARNESS_MODEL_RUN_H_
#define POOLPROOF_MODELS_HARNESS_MODEL_RUN_H_

#include <compare>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace poolproof::models {

using Strings = std::vector<std::string>;

struct Line {
  std::string file;  // From the top of the workspace.
  int number;

  auto operator<=>(const Line&) const = default;
};

struct Report {
  std::string scenario;
  std::string verdict;
  std::string message;
  std::string sizes;
  std::string properties;
  Strings bounds;
  std::int64_t states;
  double seconds;
  std::set<Line> traced;  // The lines that a failure's trace names.
  std::set<Line> ran;     // These two need --coverage.
  std::set<Line> missed;

  bool verified() const { return verdict == "verified"; }
};

// Throws if the model gives no report.
Report RunModel(const std::string& model, const std::string& scenario, Strings options);

}  // namespace poolproof::models

#endif  // POOLPROOF_MODELS_HARNESS_MODEL_RUN_H_
