#include "checker/report/debug_info.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "checker/abi/hooks.h"

namespace poolproof {
namespace {

Type::Kind KindNamed(const std::string& name) {
  constexpr std::string_view kNames[] = {"opaque", "signed",  "unsigned", "bool",   "float",
                                         "enum",   "pointer", "array",    "vector", "record"};
  return static_cast<Type::Kind>(std::ranges::find(kNames, name) - kNames);
}

std::string WithoutTemplateArguments(const std::string& function) {
  const bool is_comparison = function.starts_with("operator<");
  return is_comparison ? function : function.substr(0, function.find('<', 1));
}

std::string FunctionName(const std::string& declared, std::string_view owner) {
  // Clang names a closure's destructor after the place of its lambda.
  if (declared.starts_with("~(lambda")) return "~lambda";
  const std::string name = WithoutTemplateArguments(declared);
  return name == "operator()" && owner.empty() ? "lambda" : name;
}

template <typename T>
const T* Find(const std::vector<T>& table, int index) {
  return index < 0 ? nullptr : &table[index];
}

}  // namespace

std::vector<SourceLine> Position::Lines() const {
  std::vector<SourceLine> lines;
  for (const Location* frame : stack) lines.push_back(frame->source);
  return lines;
}

const DebugInfo& DebugInfo::Get() {
  static const DebugInfo kInstance;
  return kInstance;
}

DebugInfo::DebugInfo() {
  const nlohmann::json table = nlohmann::json::parse(poolproof_program.debug_table);
  table["strings"].get_to(strings_);

  types_.resize(table["types"].size());
  for (Type* type = types_.data(); const auto& entry : table["types"]) {
    *type = {KindNamed(entry[0]), entry[1], entry[2], Find(types_, entry[3]), {}};
    for (const auto& member : entry[4]) {
      type->members.push_back({member[0], member[1], Find(types_, member[2])});
    }
    ++type;
  }

  locations_.resize(table["locations"].size());
  for (Location* location = locations_.data(); const auto& entry : table["locations"]) {
    const std::string& owner = strings_[entry[5]];
    *location++ = {{FunctionName(strings_[entry[0]], owner), strings_[entry[1]], entry[2]},
                   owner,
                   // Clang writes `__invoke` to turn a lambda into a function pointer.
                   entry[3] || strings_[entry[0]] == "__invoke",
                   Find(locations_, entry[4]),
                   Find(types_, entry[6])};
  }

  for (const auto& entry : table["sites"]) {
    const std::string* const name = Find(strings_, entry[1]);
    sites_.push_back({Find(locations_, entry[0]),
                      {name != nullptr ? *name : std::string_view(), Find(types_, entry[2])}});
  }
  for (const auto& entry : table["blocks"]) {
    Block& block = blocks_.emplace_back(Block{entry[0], {}});
    for (size_t index = 1; index < entry.size(); ++index) block.lines.push_back(entry[index]);
  }
}

Position DebugInfo::PositionOf(const Frame* frame) const {
  Position position;
  for (; frame != nullptr && frame->caller != nullptr; frame = frame->caller) {
    for (const Location* at = sites_[frame->site].location; at != nullptr; at = at->inlined_at) {
      if (position.stack.empty() && position.allocates == nullptr) {
        position.allocates = at->allocates;
      }
      if (!at->in_library && at->source.line != 0) {
        position.stack.push_back(at);
        if (position.stack.size() == position.stack.capacity()) return position;
      } else if (at->in_library && position.stack.empty()) {
        position.call = at;
        position.counts_owners |= at->owner == "_Sp_counted_base" || at->owner == "__shared_count";
      }
    }
  }
  return position;
}

Coverage DebugInfo::MeasureCoverage() const {
  Coverage coverage;
  for (size_t index = 0; index < blocks_.size(); ++index) {
    const bool ran = poolproof_program.covered[index] != 0;
    if (ran) {
      coverage.functions_entered.insert(
          WithoutTemplateArguments(strings_[blocks_[index].function]));
    }
    for (const auto& [file, line] : blocks_[index].lines) {
      coverage.lines[strings_[file]][line] |= ran;
    }
  }
  return coverage;
}

}  // namespace poolproof
