// Runs a built model, and reads its JSON reports.

#ifndef POOLPROOF_MODELS_HARNESS_MODEL_RUN_H_
#define POOLPROOF_MODELS_HARNESS_MODEL_RUN_H_

#include <compare>
#include <cstdint>
#include <functional>
#include <set>
#include <string>

#include "models/harness/process.h"

namespace poolproof::models {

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

// Checks each scenario in turn, until `on_report` returns false. Throws if the model gives out
// before then.
void RunModel(const std::string& model, const Strings& scenarios, const Strings& options,
              const std::function<bool(const Report&)>& on_report);

}  // namespace poolproof::models

#endif  // POOLPROOF_MODELS_HARNESS_MODEL_RUN_H_
