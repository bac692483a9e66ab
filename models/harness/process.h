#ifndef POOLPROOF_MODELS_HARNESS_PROCESS_H_
#define POOLPROOF_MODELS_HARNESS_PROCESS_H_

#include <functional>
#include <string>
#include <vector>

namespace poolproof::models {

using Strings = std::vector<std::string>;

// Runs `command` and gives each line it prints, on either stream, to `on_line`. Ends the command
// once that returns false. Returns whether it exited with 0.
bool RunCommand(const Strings& command, const std::function<bool(const std::string&)>& on_line);

}  // namespace poolproof::models

#endif  // POOLPROOF_MODELS_HARNESS_PROCESS_H_
