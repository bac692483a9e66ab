#include "checker/instrument/debug_table.h"

#include <llvm/IR/BasicBlock.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/FormatVariadic.h>

#include <set>
#include <utility>

namespace poolproof::instrument {

bool IsInterceptFile(llvm::StringRef path) {
  return path.contains("checker/intercept/") || path.ends_with("checker/abi/kernel.h");
}

bool IsLibraryFile(llvm::StringRef path) {
  return path.contains("/c++/") || path.contains("poolproof/overlay/") ||
         path.ends_with("checker/model.h") || path.empty() || IsInterceptFile(path);
}

Site DebugTable::AddSite(const llvm::Instruction* instruction, const llvm::DIVariable* variable) {
  const llvm::DILocation* const location =
      instruction != nullptr ? instruction->getDebugLoc().get() : nullptr;
  sites_.push_back(llvm::json::Array{IndexOf(location),
                                     variable != nullptr ? IndexOf(variable->getName()) : -1});
  return sites_.size() - 1;
}

void DebugTable::AddBlock(const llvm::BasicBlock& block) {
  std::set<std::pair<int64_t, int64_t>> lines;
  for (const llvm::Instruction& instruction : block) {
    const llvm::DILocation* const location = instruction.getDebugLoc();
    if (location == nullptr || location->getLine() == 0) continue;
    if (instruction.isLifetimeStartOrEnd() || instruction.isTerminator()) continue;
    lines.emplace(IndexOf(location->getFilename()), location->getLine());
  }
  llvm::json::Array entry{IndexOf(block.getParent()->getSubprogram()->getName())};
  for (const auto& [file, line] : lines) entry.push_back(llvm::json::Array{file, line});
  blocks_.push_back(std::move(entry));
}

std::string DebugTable::Serialize() {
  return llvm::formatv("{0}",
                       llvm::json::Value(llvm::json::Object{{"strings", std::move(strings_)},
                                                            {"locations", std::move(locations_)},
                                                            {"sites", std::move(sites_)},
                                                            {"blocks", std::move(blocks_)}}));
}

int64_t DebugTable::IndexOf(llvm::StringRef text) {
  const auto [entry, added] = string_indices_.try_emplace(text, strings_.size());
  if (added) strings_.push_back(llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text));
  return entry->second;
}

int64_t DebugTable::IndexOf(const llvm::DILocation* location) {
  if (location == nullptr) return -1;
  if (const auto known = location_indices_.find(location); known != location_indices_.end()) {
    return known->second;
  }
  llvm::json::Array entry{IndexOf(location->getScope()->getSubprogram()->getName()),
                          IndexOf(location->getFilename()), location->getLine(),
                          IsLibraryFile(location->getFilename()),
                          IndexOf(location->getInlinedAt())};
  locations_.push_back(std::move(entry));
  return location_indices_[location] = static_cast<int64_t>(locations_.size()) - 1;
}

}  // namespace poolproof::instrument
