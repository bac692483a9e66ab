#include "checker/report/debug_info.h"

#include <nlohmann/json.hpp>

#include "checker/machine/program.h"

namespace poolproof {

DebugInfo::DebugInfo() {
  const nlohmann::json table = nlohmann::json::parse(poolproof_program.debug_table);
  table["strings"].get_to(strings_);
  for (const auto& entry : table["locations"]) {
    locations_.push_back({entry[0], entry[1], entry[2], entry[3], entry[4]});
  }
  for (const auto& entry : table["sites"]) site_locations_.push_back(entry[0]);
  for (const auto& entry : table["blocks"]) {
    Block& block = blocks_.emplace_back(Block{entry[0], {}});
    for (size_t index = 1; index < entry.size(); ++index) block.lines.push_back(entry[index]);
  }
}

std::optional<SourceLine> DebugInfo::UserLineOf(const Frame* frame) const {
  for (; frame != nullptr && frame->caller != nullptr; frame = frame->caller) {
    for (int index = site_locations_[frame->site]; index >= 0;) {
      const Location& location = locations_[index];
      if (!location.in_library && location.line != 0) {
        return SourceLine{strings_[location.function], strings_[location.file], location.line};
      }
      index = location.inlined_at;
    }
  }
  return std::nullopt;
}

Coverage DebugInfo::MeasureCoverage() const {
  Coverage coverage;
  for (size_t index = 0; index < blocks_.size(); ++index) {
    const bool ran = poolproof_program.covered[index] != 0;
    const std::string& function = strings_[blocks_[index].function];
    if (ran) coverage.functions_entered.insert(function.substr(0, function.find('<', 1)));
    for (const auto& [file, line] : blocks_[index].lines)
      coverage.lines[strings_[file]][line] |= ran;
  }
  return coverage;
}

}  // namespace poolproof
