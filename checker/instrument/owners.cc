// A block that a variable in scope points to has not leaked. But a variable in a register is gone
// after its last use, and the destructor is no use if the function never gets that far.

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/SCCIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/CFG.h>

#include "checker/instrument/checks.h"
#include "checker/instrument/promotion.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

using Functions = SetVector<Function*>;

// Adds the functions that `include` accepts and that call a member, directly or through others.
void AddCallers(Functions& functions, function_ref<bool(const CallBase&)> include) {
  for (size_t index = 0; index < functions.size(); ++index) {
    for (const Use& use : functions[index]->uses()) {
      auto* const call = dyn_cast<CallBase>(use.getUser());
      if (call != nullptr && call->isCallee(&use) && include(*call)) {
        functions.insert(call->getFunction());
      }
    }
  }
}

Functions Named(Module& module, ArrayRef<StringRef> names) {
  Functions functions;
  for (const StringRef name : names) {
    if (Function* const function = module.getFunction(name)) functions.insert(function);
  }
  return functions;
}

// The blocks of the loops that only an exception can leave.
SmallPtrSet<const BasicBlock*, 8> EndlessLoops(Function& function) {
  SmallSetVector<const BasicBlock*, 32> returning;
  for (const BasicBlock& block : function) {
    if (isa<ReturnInst>(block.getTerminator())) returning.insert(&block);
  }
  for (size_t index = 0; index < returning.size(); ++index) {
    if (returning[index]->isLandingPad()) continue;
    returning.insert(pred_begin(returning[index]), pred_end(returning[index]));
  }
  SmallPtrSet<const BasicBlock*, 8> endless;
  for (auto loop = scc_begin(&function); !loop.isAtEnd(); ++loop) {
    const auto returns = [&](const BasicBlock* block) { return returning.contains(block); };
    // The loops that destroy an array while unwinding never return either.
    const auto starts = [](const BasicBlock* block) {
      return any_of(predecessors(block), [](const BasicBlock* from) {
        return from->getTerminator()->hasMetadata(LLVMContext::MD_loop);
      });
    };
    if (loop.hasCycle() && none_of(*loop, returns) && any_of(*loop, starts)) {
      endless.insert(loop->begin(), loop->end());
    }
  }
  return endless;
}

// Any other status is a failure of its own.
bool MayExitCleanly(const CallBase& call, const Functions& exits) {
  if (!exits.contains(call.getCalledFunction())) return true;
  const auto* const status = dyn_cast<ConstantInt>(call.getArgOperand(0));
  return status == nullptr || status->isZero();
}

// `this` and the references among the parameters lead to what the caller holds.
bool MayOwn(const AllocaInst& variable) {
  const auto borrows = [](const User* user) {
    const auto* const parameter = dyn_cast<Argument>(user->getOperand(0));
    return parameter != nullptr && parameter->getDereferenceableBytes() > 0;
  };
  const std::optional<TypeSize> size = variable.getAllocationSize(variable.getDataLayout());
  return size && *size >= sizeof(Address) && none_of(variable.users(), borrows);
}

// It may be blocked for good, with nothing left to do to the block.
void KeepNewBlocks(Function& function, const Functions& allocators) {
  for (StoreInst* store : InstructionsOf<StoreInst>(function)) {
    auto* const variable = dyn_cast<AllocaInst>(store->getPointerOperand()->stripInBoundsOffsets());
    const auto* const call = dyn_cast<CallBase>(store->getValueOperand());
    if (variable != nullptr && call != nullptr && allocators.contains(call->getCalledFunction())) {
      KeepInMemory(*variable);
    }
  }
}

}  // namespace

void KeepOwners(Module& module) {
  Functions allocators = Named(module, {"_Znwm", "_Znam", "_ZnwmSt11align_val_t", "malloc",
                                        "calloc", "aligned_alloc", "realloc", "strdup"});
  AddCallers(allocators, [](const CallBase& call) {
    return call.getFunction()->getReturnType()->isPointerTy();
  });

  const Functions exits = Named(module, {"exit", "_exit", "_Exit", "quick_exit"});
  Functions stopping = exits;
  for (Function& function : module) {
    if (!IsUserCode(function)) continue;
    KeepNewBlocks(function, allocators);
    if (!EndlessLoops(function).empty()) stopping.insert(&function);
  }
  SmallPtrSet<const Function*, 8> callers;
  AddCallers(stopping, [&](const CallBase& call) {
    if (IsStandIn(*call.getFunction()) || !MayExitCleanly(call, exits)) return false;
    callers.insert(call.getFunction());
    return true;
  });

  for (Function* function : stopping) {
    if (exits.contains(function)) continue;
    const auto endless = EndlessLoops(*function);
    // A variable inside the loop does reach its end.
    const auto starts_in_loop = [&](const User* user) {
      return isa<LifetimeIntrinsic>(user) && endless.contains(cast<Instruction>(user)->getParent());
    };
    for (AllocaInst* variable : InstructionsOf<AllocaInst>(*function)) {
      if (!callers.contains(function) && any_of(variable->users(), starts_in_loop)) continue;
      if (MayOwn(*variable)) KeepInMemory(*variable);
    }
  }
}

}  // namespace poolproof::instrument
