#include "tests/support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

namespace poolproof::testing {

namespace fs = std::filesystem;

Process::Process() : output_(TemporaryPath("output")), errors_(TemporaryPath("errors")) {}

Process::Process(const std::vector<std::string>& command) : Process() {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output_.c_str(), O_WRONLY | O_CREAT,
                                   0600);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, errors_.c_str(), O_WRONLY | O_CREAT,
                                   0600);
  const int error = posix_spawnp(&pid_, arguments[0], &files, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::system_error(error, std::generic_category(), command[0]);
}

Process Process::Fork(const std::function<void()>& body) {
  Process child;
  child.pid_ = fork();
  if (child.pid_ < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (child.pid_ > 0) return child;
  std::signal(SIGABRT, SIG_DFL);  // Or the test framework would report it as its own failure.
  dup2(creat(child.output_.c_str(), 0600), STDOUT_FILENO);
  dup2(creat(child.errors_.c_str(), 0600), STDERR_FILENO);
  [&]() noexcept { body(); }();
  std::_Exit(EXIT_SUCCESS);
}

std::string Process::ErrorsSoFar() const { return ReadFile(errors_); }

Finished Process::Wait() {
  int status = 0;
  rusage usage = {};
  wait4(pid_, &status, 0, &usage);
  Finished finished = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                       ReadFile(output_), ReadFile(errors_), usage.ru_maxrss / 1024};
  fs::remove_all(output_.parent_path());
  fs::remove_all(errors_.parent_path());
  return finished;
}

std::string FailureOf(const std::function<void()>& body) {
  const Finished child = Process::Fork(body).Wait();
  return child.status == 0 ? "passed" : child.errors;
}

std::string Poolproof() { return fs::absolute("poolproof"); }

fs::path TemporaryPath(const std::string& name) {
  const char* const own = std::getenv("TEST_TMPDIR");
  std::string folder = (own != nullptr ? own : fs::temp_directory_path()) / "XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), folder);
  }
  return fs::path(folder) / name;
}

std::string ReadFile(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::system_error(errno, std::generic_category(), path);
  return (std::ostringstream() << file.rdbuf()).str();
}

void WriteFile(const fs::path& path, const std::string& text) {
  if (!(std::ofstream(path, std::ios::binary) << text << std::flush)) {
    throw std::system_error(errno, std::generic_category(), path);
  }
}

}  // namespace poolproof::testing
