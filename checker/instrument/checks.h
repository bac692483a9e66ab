// Checks for undefined behaviour that the machine cannot see in an access.
//
// Each is placed as a mark while the code is still as the source reads. A mark survives Simplify,
// yet does not count against inlining or keep a variable in memory. It becomes a branch afterwards.

#ifndef POOLPROOF_CHECKER_INSTRUMENT_CHECKS_H_
#define POOLPROOF_CHECKER_INSTRUMENT_CHECKS_H_

#include <llvm/IR/IntrinsicInst.h>

#include <string>

#include "checker/abi/verdict.h"
#include "checker/instrument/passes.h"

namespace poolproof::instrument {

bool IsUserCode(const llvm::Function& function);

// A constant of the program's, rather than a virtual table or a table of the instrumenter's.
bool IsConstantData(const llvm::GlobalVariable& variable);

// Ends the execution at the builder's place.
void Fail(llvm::IRBuilder<>& builder, Verdict verdict, llvm::StringRef message);

// Marks a crash if `wrong` is true, or is a null pointer. If `result` is given, the check goes when
// nothing needs that value.
void CrashIf(llvm::IRBuilder<>& builder, llvm::Value* wrong, const llvm::Twine& message,
             llvm::Value* result = nullptr);
bool IsCheck(const llvm::Instruction& instruction);

// So that a counter which nothing reads stays out of the state.
void DropChecksOfUnusedResults(llvm::Function& function);

// Marks arithmetic, values, references and code that the language forbids.
void CheckOperations(llvm::Function& function);

// Marks each subscript of an array, and each pointer into an array that is a member.
void CheckSubscripts(llvm::Function& function);
bool IsMemberArrayMarker(const llvm::Value& function);

// After Simplify, marks the accesses that may leave the object from which their address came.
void CheckOffsets(llvm::Function& function, Tables& tables);

}  // namespace poolproof::instrument

#endif  // POOLPROOF_CHECKER_INSTRUMENT_CHECKS_H_
