// Keeps local variables in registers, except where that would hide a fault or invent one.

#ifndef POOLPROOF_CHECKER_INSTRUMENT_PROMOTION_H_
#define POOLPROOF_CHECKER_INSTRUMENT_PROMOTION_H_

#include <llvm/IR/PassManager.h>

#include "checker/instrument/passes.h"

namespace poolproof::instrument {

// Marks the variables whose address is taken. Each is then guarded, wherever it is inlined.
void GuardVariables(llvm::Function& function);
bool IsGuarded(const llvm::AllocaInst& variable);

void KeepInMemory(llvm::AllocaInst& variable);

// Keeps in memory the variables that may still own a block when the program exits.
void KeepOwners(llvm::Module& module);

// Marks those whose address may still be kept somewhere, once Simplify has done what it can.
void FindCapturedLocals(llvm::Function& function);
bool IsCaptured(const llvm::AllocaInst& variable);

// A load can race even if its value goes unused, so this gives it a use.
void KeepLoads(llvm::Function& function);

// LLVM's SROA drops an access outside a variable's bounds, and ignores its lifetime. This runs it
// on a guarded variable only once all accesses to it are in sight, and are right.
struct Promotion : llvm::PassInfoMixin<Promotion> {
  // NOLINTNEXTLINE(readability-identifier-naming): LLVM calls it.
  static llvm::PreservedAnalyses run(llvm::Function& function,
                                     llvm::FunctionAnalysisManager& analyses);
};

}  // namespace poolproof::instrument

#endif  // POOLPROOF_CHECKER_INSTRUMENT_PROMOTION_H_
