// Checks each subscript against its array's type, and leaves what CheckOffsets needs after
// Simplify.

#ifndef POOLPROOF_CHECKER_INSTRUMENT_SUBSCRIPTS_H_
#define POOLPROOF_CHECKER_INSTRUMENT_SUBSCRIPTS_H_

#include <llvm/IR/Function.h>

namespace poolproof::instrument {

// A pointer into an array that is a member comes from a call, which takes the array and its size.
bool IsMemberArray(const llvm::Value& value);

bool SelectsMember(const llvm::Value& pointer);

// Whether the callee needs an object at this argument, which so may not lie just past an array.
bool IsObjectArgument(const llvm::Use& use);

}  // namespace poolproof::instrument

#endif  // POOLPROOF_CHECKER_INSTRUMENT_SUBSCRIPTS_H_
