// Gathers the tables that describe a program to the machine and to its reports.

#ifndef POOLPROOF_CHECKER_INSTRUMENT_TABLES_H_
#define POOLPROOF_CHECKER_INSTRUMENT_TABLES_H_

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

#include <vector>

#include "checker/abi/layout.h"
#include "checker/instrument/debug_table.h"

namespace poolproof::instrument {

class Tables {
 public:
  explicit Tables(llvm::Module& module) : module_(module), debug_(module) {}

  // `variable` is the one that the site creates, if any.
  Site AddSite(const llvm::Instruction& instruction, const llvm::DIVariable* variable = nullptr);

  void SetHandlers(llvm::CallBase& call, llvm::Constant* handlers) { handlers_[&call] = handlers; }
  void AddVariable(llvm::GlobalVariable& variable, Address address, uint64_t size);

  // Returns the byte to set when `block` runs.
  llvm::Constant* AddBlock(const llvm::BasicBlock& block);

  // Defines `poolproof_program`.
  void Emit(bool is_optimised);

  llvm::Constant* ConstantGlobal(llvm::Constant* value);

 private:
  llvm::Constant* Int64(uint64_t value);
  llvm::Constant* Null();
  llvm::Constant* ArrayOf(const std::vector<llvm::Constant*>& elements);

  llvm::Module& module_;
  DebugTable debug_;
  llvm::DenseMap<const llvm::Instruction*, llvm::Constant*> handlers_;
  std::vector<llvm::Constant*> handlers_by_site_;
  std::vector<uint8_t> origins_;
  std::vector<llvm::Constant*> globals_;
  std::vector<llvm::Constant*> thread_locals_;
  uint64_t block_count_ = 0;
};

}  // namespace poolproof::instrument

#endif  // POOLPROOF_CHECKER_INSTRUMENT_TABLES_H_
