// What a report needs to know of the source, as JSON:
//
//   strings    the text that the other tables give by index
//   locations  [function, file, line, is library code, location it was inlined at or -1]
//   sites      [location or -1, name of the variable it creates or -1]
//   blocks     [function, [file, line]...] for each block that coverage counts

#ifndef POOLPROOF_CHECKER_INSTRUMENT_DEBUG_TABLE_H_
#define POOLPROOF_CHECKER_INSTRUMENT_DEBUG_TABLE_H_

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Support/JSON.h>

#include <string>

#include "checker/abi/layout.h"

namespace poolproof::instrument {

bool IsInterceptFile(llvm::StringRef path);

// The standard library, and the checker's stand-ins for it.
bool IsLibraryFile(llvm::StringRef path);

class DebugTable {
 public:
  // Sites are numbered in the order they are added. Either argument may be null.
  Site AddSite(const llvm::Instruction* instruction, const llvm::DIVariable* variable);
  void AddBlock(const llvm::BasicBlock& block);

  // Leaves the table empty.
  std::string Serialize();

 private:
  int64_t IndexOf(llvm::StringRef text);
  int64_t IndexOf(const llvm::DILocation* location);

  llvm::StringMap<int64_t> string_indices_;
  llvm::DenseMap<const llvm::DILocation*, int64_t> location_indices_;
  llvm::json::Array strings_;
  llvm::json::Array locations_;
  llvm::json::Array sites_;
  llvm::json::Array blocks_;
};

}  // namespace poolproof::instrument

#endif  // POOLPROOF_CHECKER_INSTRUMENT_DEBUG_TABLE_H_
