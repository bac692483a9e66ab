// Tests whether a number is the handle of a time, and calls the machine if so.

#ifndef POOLPROOF_CHECKER_INSTRUMENT_TIME_GUARD_H_
#define POOLPROOF_CHECKER_INSTRUMENT_TIME_GUARD_H_

#include <llvm/IR/Instruction.h>

#include "checker/abi/times.h"

namespace poolproof::instrument {

inline constexpr llvm::StringLiteral kReadClock = "_ZN9poolproof6kernel9ReadClockEv";
inline constexpr llvm::StringLiteral kReadClockForWait = "_ZN9poolproof6kernel16ReadClockForWaitEv";

bool CanBeHandle(const llvm::Type* type);
Number NumberOf(const llvm::Type* type, bool is_signed);

// If one of `tested` is a handle, the calculation's result takes the place of the instruction's.
// Returns what its users then use.
llvm::Value* GuardResult(llvm::Instruction& instruction, Calculation calculation, llvm::Value* left,
                         llvm::Value* right, llvm::ArrayRef<llvm::Value*> tested);

// Makes the operand a plain number, by kShow or kFix.
void GuardOperand(llvm::Use& operand, Arithmetic arithmetic);

// Does kShow before `next` with no test, which Simplify could make into one that looks like the
// user's.
llvm::Value* Show(llvm::Value* integer, llvm::Instruction& next);

}  // namespace poolproof::instrument

#endif  // POOLPROOF_CHECKER_INSTRUMENT_TIME_GUARD_H_
