#include <llvm/ADT/SetVector.h>
#include <llvm/IR/CFG.h>

#include "checker/instrument/passes.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

// The blocks that run while no exception is passing, and those of `catch` clauses. The rest is
// clean-up that the compiler wrote.
SmallSetVector<BasicBlock*, 32> WrittenBlocks(Function& function) {
  SmallSetVector<BasicBlock*, 32> blocks;
  blocks.insert(&function.getEntryBlock());
  for (CallBase* call : InstructionsOf<CallBase>(function)) {
    const Function* const callee = call->getCalledFunction();
    if (callee != nullptr && callee->getName() == "__cxa_begin_catch") {
      blocks.insert(call->getParent());
    }
  }
  for (size_t index = 0; index < blocks.size(); ++index) {
    for (BasicBlock* next : successors(blocks[index])) {
      if (!next->isLandingPad()) blocks.insert(next);
    }
  }
  return blocks;
}

}  // namespace

void AddCoverage(Module& module, Tables& tables) {
  for (Function& function : module) {
    const DISubprogram* const description = function.getSubprogram();
    if (function.isDeclaration() || description == nullptr ||
        IsLibraryFile(description->getFile())) {
      continue;
    }
    for (BasicBlock* block : WrittenBlocks(function)) {
      IRBuilder<> builder(block, block->getFirstNonPHIOrDbgOrAlloca());
      Own(builder.CreateStore(builder.getInt8(1), tables.AddBlock(*block)));
    }
  }
}

}  // namespace poolproof::instrument
