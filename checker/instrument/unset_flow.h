// Which of the program's values may hold unset bits, and where that has to be checked.

#ifndef POOLPROOF_CHECKER_INSTRUMENT_UNSET_FLOW_H_
#define POOLPROOF_CHECKER_INSTRUMENT_UNSET_FLOW_H_

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <map>
#include <optional>
#include <vector>

#include "checker/abi/unset.h"

namespace poolproof::instrument {

// Anything but kCopy must have no unset bit. A kAtomic may have padding, so it is wrong only if
// every byte starts with an unset bit.
Purpose PurposeOf(const llvm::Use& use);

// Whether the machine is told of the load. Constants and the instrumenter's variables are set.
bool IsWatched(const llvm::LoadInst& load);

// Whether it may call one of the program's functions. What inline assembly yields counts as set.
bool PassesShadows(const llvm::Instruction& instruction);

// What a call to one of the machine's hooks does to an atomic.
struct AtomicAccess {
  enum class Kind { kLoad, kStore, kUpdate };

  Kind kind;
  llvm::Value* address;
  llvm::Value* size;
};
std::optional<AtomicAccess> AtomicAccessOf(const llvm::Instruction& instruction);

// Describes the module as it was when this was made.
class UnsetFlow {
 public:
  UnsetFlow(llvm::Module& module, llvm::ArrayRef<llvm::Instruction*> marks);

  bool MayBeUnset(const llvm::Value& value) const { return values_.contains(&value); }
  // False too where every path to the use has passed a check.
  bool MayBeUnset(const llvm::Use& use) const { return uses_.contains(&use); }

  // What the loaded value is certain to be used for, which the load can then check by itself.
  Purpose CertainPurposeOf(const llvm::LoadInst& load) const { return purposes_.lookup(&load); }

 private:
  void FindChecks(llvm::Function& function);
  void NoteCheck(llvm::Value& value, llvm::Instruction& check, Purpose purpose, int depth);
  bool IsChecked(const llvm::Value& value, const llvm::Instruction& point) const;
  void AddSources(llvm::Function& function);
  void Add(llvm::Value& value);
  void Follow(llvm::Use& use);

  std::map<const llvm::Function*, llvm::DominatorTree> dominators_;
  // The block that each was part of before the instrumenter split it with branches of its own.
  llvm::DenseMap<const llvm::BasicBlock*, const llvm::BasicBlock*> runs_;
  llvm::DenseMap<const llvm::Value*, llvm::SmallVector<llvm::Instruction*, 2>> checks_;
  llvm::DenseMap<const llvm::LoadInst*, Purpose> purposes_;
  llvm::DenseSet<const llvm::Value*> values_;
  llvm::DenseSet<const llvm::Use*> uses_;
  std::vector<llvm::Value*> unfollowed_;
};

}  // namespace poolproof::instrument

#endif  // POOLPROOF_CHECKER_INSTRUMENT_UNSET_FLOW_H_
