// Running the model of failures.cc. The test needs `data = ["//tests/report:failures"]`.

#ifndef POOLPROOF_TESTS_REPORT_RUN_FAILURES_H_
#define POOLPROOF_TESTS_REPORT_RUN_FAILURES_H_

#include <string>
#include <vector>

#include "tests/support/process.h"

namespace poolproof::testing {

inline constexpr const char* kFailures = "tests/report/failures";

inline Finished CheckScenario(const std::string& scenario, std::vector<std::string> options = {}) {
  options.insert(options.begin(), {kFailures, "--jobs=1", "--scenario", scenario});
  return Run(options);
}

// Gives the last line of a report to a shell, as a user would.
inline Finished RunLastLine(const std::string& report) {
  return Run({"sh", "-c", report.substr(report.rfind('\n', report.size() - 2) + 1)});
}

}  // namespace poolproof::testing

#endif  // POOLPROOF_TESTS_REPORT_RUN_FAILURES_H_
