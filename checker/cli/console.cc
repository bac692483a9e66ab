#include "checker/cli/console.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <system_error>
#include <utility>

namespace poolproof {
namespace {

constexpr double kTerminalSeconds = 0.25;
constexpr double kFirstLogSeconds = 2;
constexpr double kLongestLogSeconds = 60;
constexpr const char* kEraseLine = "\r\x1b[K";

bool IsTerminal(int file) {
  const char* const kind = std::getenv("TERM");
  return isatty(file) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

size_t ColumnsOf(int terminal) {
  winsize size = {};
  return ioctl(terminal, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void Redirect(int output, int errors) {
  std::fflush(nullptr);
  dup2(output, STDOUT_FILENO);
  dup2(errors, STDERR_FILENO);
}

}  // namespace

bool WantsColour() {
  const char* const refusal = std::getenv("NO_COLOR");
  return IsTerminal(STDOUT_FILENO) && (refusal == nullptr || *refusal == '\0');
}

Redirection::Redirection(To destination) {
  if (destination == To::kErrors) Redirect(errors_, errors_);
  if (destination != To::kNowhere) return;
  const int null = open("/dev/null", O_WRONLY);
  if (null < 0) throw std::system_error(errno, std::generic_category(), "cannot open /dev/null");
  Redirect(null, null);
  close(null);
}

Redirection::~Redirection() {
  Redirect(output_, errors_);
  close(output_);
  close(errors_);
}

ProgressDisplay::ProgressDisplay(std::string scenario)
    : scenario_(std::move(scenario)),
      on_terminal_(IsTerminal(errors_)),
      next_seconds_(on_terminal_ ? kTerminalSeconds : kFirstLogSeconds) {}

ProgressDisplay::~ProgressDisplay() {
  if (on_terminal_ && last_.seconds > 0) dprintf(errors_, "%s", kEraseLine);
  close(errors_);
}

void ProgressDisplay::Show(const Progress& progress) {
  if (progress.seconds < next_seconds_) return;
  // The count starts again when the search does.
  const uint64_t found = progress.states - (progress.states < last_.states ? 0 : last_.states);
  const std::string line = fmt::format(
      "searching: {:.0f} s, {} states, {:.0f} a second, depth {}, {} MB{}{}", progress.seconds,
      progress.states, static_cast<double>(found) / (progress.seconds - last_.seconds),
      progress.depth, progress.megabytes, scenario_.empty() ? "" : ", scenario ", scenario_);
  if (on_terminal_) {
    dprintf(errors_, "%s%s", kEraseLine, line.substr(0, ColumnsOf(errors_) - 1).c_str());
  } else {
    dprintf(errors_, "%s\n", line.c_str());
  }
  last_ = progress;
  next_seconds_ =
      progress.seconds +
      (on_terminal_ ? kTerminalSeconds : std::min(progress.seconds, kLongestLogSeconds));
}

}  // namespace poolproof
