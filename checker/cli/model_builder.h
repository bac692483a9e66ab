// Turns a program's sources into a model: an executable that checks it.

#ifndef POOLPROOF_CHECKER_CLI_MODEL_BUILDER_H_
#define POOLPROOF_CHECKER_CLI_MODEL_BUILDER_H_

#include <filesystem>
#include <string>
#include <vector>

namespace poolproof {

struct ModelSources {
  std::vector<std::string> files;  // C or C++, or bitcode from the model_binary rule.
  std::vector<std::string> flags;
  bool for_debugger = false;
  bool optimise = true;
};

// Throws std::runtime_error with the cause. The compiler prints its own errors.
void BuildModel(const ModelSources& sources, const std::filesystem::path& executable);

// Replaces this process by the model, and leaves no file behind.
[[noreturn]] void BuildAndRunModel(const ModelSources& sources,
                                   const std::vector<std::string>& arguments);

// Runs the model under gdb, which stops at the failure. Returns the exit status.
int BuildAndDebugModel(const ModelSources& sources, const std::vector<std::string>& arguments);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_CLI_MODEL_BUILDER_H_
