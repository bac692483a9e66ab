#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "checker/instrument/passes.h"

namespace poolproof::instrument {

using namespace llvm;

void MeterLoops(Function& function) {
  SmallVector<std::pair<const BasicBlock*, const BasicBlock*>> back_edges;
  FindFunctionBackedges(function, back_edges);
  SmallSetVector<Instruction*, 8> jumps;
  for (const auto& [from, to] : back_edges) {
    jumps.insert(const_cast<Instruction*>(from->getTerminator()));
  }
  for (Instruction* jump : jumps) {
    IRBuilder<> builder(jump);
    Value* const fuel = HookVariable(*function.getParent(), POOLPROOF_HOOK(fuel));
    Value* const left =
        builder.CreateSub(Own(builder.CreateLoad(builder.getInt64Ty(), fuel)), builder.getInt64(1));
    Own(builder.CreateStore(left, fuel));
    builder.SetInsertPoint(SplitBlockAndInsertIfThen(builder.CreateIsNull(left), jump, false));
    CallHook(builder, POOLPROOF_HOOK(refuel), {});
  }
}

}  // namespace poolproof::instrument
