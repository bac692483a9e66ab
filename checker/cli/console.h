// Standard output and standard error, which the checker shares with the program that it runs.

#ifndef POOLPROOF_CHECKER_CLI_CONSOLE_H_
#define POOLPROOF_CHECKER_CLI_CONSOLE_H_

#include <unistd.h>

#include <string>

#include "checker/search/budget.h"

namespace poolproof {

// Of standard output.
bool WantsColour();

// Sends what the program prints elsewhere, for as long as this lasts.
class Redirection {
 public:
  enum class To { kNowhere, kErrors, kSamePlace };

  explicit Redirection(To destination);
  Redirection(const Redirection&) = delete;
  ~Redirection();

 private:
  const int output_ = dup(STDOUT_FILENO);
  const int errors_ = dup(STDERR_FILENO);
};

// Shows a long search on standard error: one line that changes on a terminal, and a line now and
// then in a log. Make it before any Redirection.
class ProgressDisplay {
 public:
  explicit ProgressDisplay(std::string scenario);
  ProgressDisplay(const ProgressDisplay&) = delete;
  ~ProgressDisplay();

  void Show(const Progress& progress);

 private:
  const std::string scenario_;
  const int errors_ = dup(STDERR_FILENO);
  const bool on_terminal_;
  double next_seconds_;
  Progress last_;
};

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_CLI_CONSOLE_H_
