#include "models/harness/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <ext/stdio_filebuf.h>
#include <istream>
#include <system_error>

namespace poolproof::models {
namespace {

pid_t Start(const Strings& command, int output) {
  std::vector<char*> arguments;
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), command[0]);
  return child;
}

}  // namespace

bool RunCommand(const Strings& command, const std::function<bool(const std::string&)>& on_line) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
  const pid_t child = Start(command, ends[1]);
  close(ends[1]);
  __gnu_cxx::stdio_filebuf<char> buffer(ends[0], std::ios::in);
  std::istream output(&buffer);
  for (std::string line; std::getline(output, line);) {
    if (on_line(line)) continue;
    kill(child, SIGKILL);
    break;
  }
  int status = 0;
  waitpid(child, &status, 0);
  return status == 0;
}

}  // namespace poolproof::models
