#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

#include <cstdarg>

#include "checker/instrument/passes.h"

namespace poolproof::instrument {

using namespace llvm;

void WatchAccesses(Function& function, Tables& tables) {
  for (Instruction* instruction : InstructionsOf(function)) {
    if (IsOwn(*instruction)) continue;
    IRBuilder<> builder(instruction);
    const auto site = [&] { return builder.getInt32(tables.AddSite(*instruction)); };
    const auto watch = [&](Hook hook, Value* address, Value* size) {
      CallHook(builder, hook,
               {address, builder.CreateZExtOrTrunc(size, builder.getInt64Ty()), site()});
    };
    const auto size_of = [&](Type* type) {
      return builder.getInt64(function.getDataLayout().getTypeStoreSize(type));
    };

    if (auto* const load = dyn_cast<LoadInst>(instruction)) {
      // Those that can change have all moved to the arena.
      if (isa<GlobalVariable>(getUnderlyingObject(load->getPointerOperand()))) continue;
      watch(POOLPROOF_HOOK(read), load->getPointerOperand(), size_of(load->getType()));
    } else if (auto* const store = dyn_cast<StoreInst>(instruction)) {
      watch(POOLPROOF_HOOK(write), store->getPointerOperand(),
            size_of(store->getValueOperand()->getType()));
    } else if (auto* const fill = dyn_cast<MemSetInst>(instruction)) {
      watch(POOLPROOF_HOOK(write), fill->getRawDest(), fill->getLength());
    } else if (auto* const copy = dyn_cast<MemTransferInst>(instruction)) {
      CallHook(builder, POOLPROOF_HOOK(copy),
               {copy->getRawDest(), copy->getRawSource(),
                builder.CreateZExtOrTrunc(copy->getLength(), builder.getInt64Ty()), site()});
      copy->eraseFromParent();
    } else if (isa<VAStartInst, VACopyInst>(instruction)) {
      Value* const size = builder.getInt64(sizeof(va_list));
      if (isa<VACopyInst>(instruction))
        watch(POOLPROOF_HOOK(read), instruction->getOperand(1), size);
      watch(POOLPROOF_HOOK(write), instruction->getOperand(0), size);
    }
  }
}

}  // namespace poolproof::instrument
