// Where reports go: standard output, the files that the options name, and those that Bazel
// collects.

#ifndef POOLPROOF_CHECKER_CLI_OUTPUTS_H_
#define POOLPROOF_CHECKER_CLI_OUTPUTS_H_

#include <string>
#include <vector>

#include "checker/cli/options.h"
#include "checker/report/report.h"

namespace poolproof {

// A variable that Bazel sets for a test. Null unless the model itself is that test.
const char* TestVariable(const char* name);

class Outputs {
 public:
  // `executable` is the model's argv[0].
  Outputs(const CheckOptions& options, std::string executable);

  // Throws std::runtime_error if a file cannot be written, but prints the report first.
  void Add(Report report);

  // That of the gravest verdict so far.
  int exit_status() const { return exit_status_; }

 private:
  std::string ReplayCommand(const std::string& schedule) const;
  void WriteForBazel(const Report& report);

  const CheckOptions& options_;
  const std::string executable_;
  std::vector<Report> reports_;
  int exit_status_ = 0;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_CLI_OUTPUTS_H_
