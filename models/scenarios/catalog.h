// The scenarios by name. They share one translation unit, as compiling the pools is the main cost.

#ifndef POOLPROOF_MODELS_SCENARIOS_CATALOG_H_
#define POOLPROOF_MODELS_SCENARIOS_CATALOG_H_

#include <string_view>

namespace poolproof::models {

// Runs one line of models/suites.bzl.
void RunScenario(std::string_view line);

}  // namespace poolproof::models

#endif  // POOLPROOF_MODELS_SCENARIOS_CATALOG_H_
