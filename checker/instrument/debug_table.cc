#include "checker/instrument/debug_table.h"

#include <llvm/IR/BasicBlock.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/FormatVariadic.h>

#include <set>
#include <utility>

namespace poolproof::instrument {

DebugTable::DebugTable(const llvm::Module& module) {
  for (const llvm::Function& function : module) {
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
      const auto* const type =
          llvm::dyn_cast_or_null<llvm::DIType>(instruction.getMetadata("heapallocsite"));
      if (type != nullptr && instruction.getDebugLoc()) {
        allocations_[PositionOf(*instruction.getDebugLoc())] = type;
      }
    }
  }
}

Site DebugTable::AddSite(const llvm::Instruction* instruction, const llvm::DIVariable* variable) {
  const llvm::DILocation* const location =
      instruction != nullptr ? instruction->getDebugLoc().get() : nullptr;
  const bool named =
      variable != nullptr && !variable->getName().empty() && !IsLibraryFile(variable->getFile());
  sites_.push_back(llvm::json::Array{IndexOf(location), named ? IndexOf(variable->getName()) : -1,
                                     named ? types_.IndexOf(variable->getType()) : -1});
  return sites_.size() - 1;
}

void DebugTable::AddBlock(const llvm::BasicBlock& block) {
  std::set<std::pair<int64_t, int64_t>> lines;
  for (const llvm::Instruction& instruction : block) {
    const llvm::DILocation* const location = instruction.getDebugLoc();
    if (location == nullptr || location->getLine() == 0) continue;
    if (instruction.isLifetimeStartOrEnd() || instruction.isTerminator()) continue;
    lines.emplace(FileOf(*location), location->getLine());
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
                                                            {"types", types_.Take()},
                                                            {"blocks", std::move(blocks_)}}));
}

DebugTable::Position DebugTable::PositionOf(const llvm::DILocation& location) {
  return {location.getScope(), location.getLine(), location.getColumn()};
}

const llvm::DIType* DebugTable::TypeAllocatedAt(const llvm::DILocation& location) const {
  const llvm::DISubprogram& function = *location.getScope()->getSubprogram();
  if (function.getName() == "allocate" && function.getType()->getTypeArray().size() > 0) {
    return PointeeOf(function.getType()->getTypeArray()[0]);
  }
  const auto allocation = allocations_.find(PositionOf(location));
  return allocation != allocations_.end() ? allocation->second : nullptr;
}

// Clang splits an absolute path where it parts from the working directory.
int64_t DebugTable::FileOf(const llvm::DILocation& location) {
  const llvm::DICompileUnit* const unit = location.getScope()->getSubprogram()->getUnit();
  const llvm::StringRef folder = location.getDirectory();
  const llvm::StringRef name = location.getFilename();
  const bool whole =
      folder.empty() || name.starts_with("/") || unit == nullptr || folder == unit->getDirectory();
  return whole ? IndexOf(name) : IndexOf((folder + "/" + name).str());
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
  const llvm::DISubprogram& function = *location->getScope()->getSubprogram();
  const auto* const owner = llvm::dyn_cast_or_null<llvm::DIType>(function.getScope());
  llvm::json::Array entry{IndexOf(function.getName()),
                          FileOf(*location),
                          location->getLine(),
                          IsLibraryFile(location->getFile()),
                          IndexOf(location->getInlinedAt()),
                          IndexOf(owner != nullptr ? PlainNameOf(*owner) : ""),
                          types_.IndexOf(TypeAllocatedAt(*location))};
  locations_.push_back(std::move(entry));
  return location_indices_[location] = static_cast<int64_t>(locations_.size()) - 1;
}

}  // namespace poolproof::instrument
