// For testing a failure that ends the process.

#ifndef POOLPROOF_STRESS_CHILD_PROCESS_H_
#define POOLPROOF_STRESS_CHILD_PROCESS_H_

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <string>
#include <system_error>

namespace poolproof::stress {

// Runs `body` in a child process. Returns its standard error if it failed, and otherwise "passed".
// Requires that this process has one thread.
template <typename Body>
std::string FailureOf(Body body) {
  std::array<int, 2> ends{};
  const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
  if (child < 0) throw std::system_error(errno, std::generic_category(), "starting a child");
  if (child == 0) {
    std::signal(SIGABRT, SIG_DFL);  // Or the test framework would report it as its own failure.
    dup2(ends[1], STDERR_FILENO);
    [&]() noexcept { body(); }();
    std::_Exit(EXIT_SUCCESS);
  }
  close(ends[1]);
  std::string output;
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0; (size = read(ends[0], buffer.data(), buffer.size())) > 0;) {
    output.append(buffer.data(), size);
  }
  close(ends[0]);
  int status = 0;
  waitpid(child, &status, 0);
  return status == 0 ? "passed" : output;
}

}  // namespace poolproof::stress

#endif  // POOLPROOF_STRESS_CHILD_PROCESS_H_
