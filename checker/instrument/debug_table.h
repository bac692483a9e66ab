// What a report needs to know of the source, as JSON:
//
//   strings    the text that the other tables give by index
//   locations  [function, file, line, is library code, location it was inlined at, class,
//               type that it allocates]
//   sites      [location, name of the variable it creates, that variable's type]
//   types      see debug_types.h
//   blocks     [function, [file, line]...] for each block that coverage counts
//
// An index that does not apply is -1.

#ifndef POOLPROOF_CHECKER_INSTRUMENT_DEBUG_TABLE_H_
#define POOLPROOF_CHECKER_INSTRUMENT_DEBUG_TABLE_H_

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/JSON.h>

#include <map>
#include <string>
#include <tuple>

#include "checker/abi/layout.h"
#include "checker/instrument/debug_types.h"
#include "checker/instrument/library_files.h"

namespace poolproof::instrument {

class DebugTable {
 public:
  // Must see the module before inlining, which forgets what each `new` makes.
  explicit DebugTable(const llvm::Module& module);

  // Sites are numbered in the order they are added. Either argument may be null.
  Site AddSite(const llvm::Instruction* instruction, const llvm::DIVariable* variable);
  void AddBlock(const llvm::BasicBlock& block);

  // Leaves the table empty.
  std::string Serialize();

 private:
  // A scope, line and column. Inlining leaves these as they are.
  using Position = std::tuple<const llvm::DIScope*, unsigned, unsigned>;

  static Position PositionOf(const llvm::DILocation& location);
  const llvm::DIType* TypeAllocatedAt(const llvm::DILocation& location) const;
  int64_t FileOf(const llvm::DILocation& location);
  int64_t IndexOf(llvm::StringRef text);
  int64_t IndexOf(const llvm::DILocation* location);

  std::map<Position, const llvm::DIType*> allocations_;
  DebugTypes types_;
  llvm::StringMap<int64_t> string_indices_;
  llvm::DenseMap<const llvm::DILocation*, int64_t> location_indices_;
  llvm::json::Array strings_;
  llvm::json::Array locations_;
  llvm::json::Array sites_;
  llvm::json::Array blocks_;
};

}  // namespace poolproof::instrument

#endif  // POOLPROOF_CHECKER_INSTRUMENT_DEBUG_TABLE_H_
