// Running programs from a test.

#ifndef POOLPROOF_TESTS_SUPPORT_PROCESS_H_
#define POOLPROOF_TESTS_SUPPORT_PROCESS_H_

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace poolproof::testing {

struct Finished {
  int status;  // 128 plus the signal, if one ended it.
  std::string output;
  std::string errors;
  long peak_megabytes;  // Of its largest process.
};

// A running program. No shell reads its arguments.
class Process {
 public:
  // The program is looked for on the PATH.
  explicit Process(const std::vector<std::string>& command);

  // Runs `body` in a copy of this process, which must have one thread.
  static Process Fork(const std::function<void()>& body);

  pid_t pid() const { return pid_; }
  std::string ErrorsSoFar() const;
  Finished Wait();

 private:
  Process();

  std::filesystem::path output_;
  std::filesystem::path errors_;
  pid_t pid_ = 0;
};

inline Finished Run(const std::vector<std::string>& command) { return Process(command).Wait(); }

// For a failure that ends the process: its standard error if `body` fails, and otherwise "passed".
std::string FailureOf(const std::function<void()>& body);

// The absolute path of the `poolproof` command. The test needs `data = ["//:poolproof"]`.
std::string Poolproof();

// A path that no other call returns, in the test's own temporary folder.
std::filesystem::path TemporaryPath(const std::string& name);

std::string ReadFile(const std::filesystem::path& path);
void WriteFile(const std::filesystem::path& path, const std::string& text);

}  // namespace poolproof::testing

#endif  // POOLPROOF_TESTS_SUPPORT_PROCESS_H_
