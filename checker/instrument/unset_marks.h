// Marks say, in a form that Simplify carries into registers, that some bytes hold no value.
//
// A mark is a memset to a byte that the optimiser cannot know: the address of the variable's name.
// Unlike a call it does not keep the variable in memory, and unlike `undef` it does not fold away.

#ifndef POOLPROOF_CHECKER_INSTRUMENT_UNSET_MARKS_H_
#define POOLPROOF_CHECKER_INSTRUMENT_UNSET_MARKS_H_

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <vector>

namespace poolproof::instrument {

// Marks `size` bytes at `offset` from `object` as the unset variable `name`.
void AddMark(llvm::IRBuilder<>& builder, llvm::Value* object, uint64_t offset, uint64_t size,
             llvm::StringRef name);

// Removes the marks that are still on memory, and tells the machine of those of destructors.
// Returns the instructions that yield the rest. The operand of each is the variable's name.
class Tables;
std::vector<llvm::Instruction*> LowerMarks(llvm::Module& module, Tables& tables);

// The type beneath any aliases and qualifiers.
const llvm::DIType* Unqualified(const llvm::DIType* type);

// The bases and members that take room in each object of the class.
std::vector<const llvm::DIDerivedType*> PartsOf(const llvm::DICompositeType& type);

}  // namespace poolproof::instrument

#endif  // POOLPROOF_CHECKER_INSTRUMENT_UNSET_MARKS_H_
