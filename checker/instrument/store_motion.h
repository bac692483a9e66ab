// Tells whether a relaxed store may be made before an atomic load that precedes it.

#ifndef POOLPROOF_CHECKER_INSTRUMENT_STORE_MOTION_H_
#define POOLPROOF_CHECKER_INSTRUMENT_STORE_MOTION_H_

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>

#include <optional>

namespace poolproof::instrument {

// An atomic operation that LowerAtomics has turned into a call.
struct AtomicCall {
  static std::optional<AtomicCall> Of(llvm::Instruction& instruction);

  llvm::CallInst* call;
  llvm::Value* address;
  bool reads;
  bool writes;
  bool is_movable;   // A relaxed store or update.
  bool is_passable;  // Anything but an update that acquires.
};

// Whether a store can move past it, as far as the instruction alone tells.
bool IsPassable(llvm::Instruction& instruction);

// The call that ends an update, or the store itself.
llvm::CallInst* EndOf(const AtomicCall& store);

struct Analyses {
  llvm::AAResults& aliases;
  const llvm::DominatorTree& dominators;
  const llvm::LoopInfo& loops;
};

struct StoreMotion {
  // Fails unless the store's address and operand, and whether it comes at all, can be worked out
  // before the load, and everything between them is passable.
  static std::optional<StoreMotion> Find(const AtomicCall& load, const AtomicCall& store,
                                         const Analyses& analyses);

  AtomicCall load;
  AtomicCall store;
  llvm::SmallVector<llvm::Value*> others;  // Addresses that the store's must differ from.
  // The branches that leave the store out, each if its condition has this value.
  llvm::SmallMapVector<llvm::BranchInst*, bool, 2> guards;
  // What to repeat before the load, in order. The guards and an update's own call are among them.
  llvm::SmallSetVector<llvm::Instruction*, 8> slice;
};

}  // namespace poolproof::instrument

#endif  // POOLPROOF_CHECKER_INSTRUMENT_STORE_MOTION_H_
