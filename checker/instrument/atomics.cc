#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "checker/instrument/passes.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

MemoryOrder Translate(AtomicOrdering ordering) {
  switch (ordering) {
    case AtomicOrdering::Acquire:
      return MemoryOrder::kAcquire;
    case AtomicOrdering::Release:
      return MemoryOrder::kRelease;
    case AtomicOrdering::AcquireRelease:
      return MemoryOrder::kAcquireRelease;
    case AtomicOrdering::SequentiallyConsistent:
      return MemoryOrder::kSequential;
    default:
      return MemoryOrder::kRelaxed;
  }
}

// Every value travels to and from the machine as a 128-bit integer.
class Lowering {
 public:
  explicit Lowering(Instruction& instruction)
      : builder_(&instruction), layout_(instruction.getDataLayout()) {}

  Value* Lower(LoadInst& load) {
    // The test of a static's guard is only a shortcut past __cxa_guard_acquire.
    if (load.getPointerOperand()->getName().starts_with("_ZGV")) {
      return Constant::getNullValue(load.getType());
    }
    Type* const type = load.getType();
    return Narrow(CallHook(builder_, POOLPROOF_HOOK(atomic_load),
                           {load.getPointerOperand(), SizeOf(type), Order(load.getOrdering())}),
                  type);
  }

  Value* Lower(StoreInst& store) {
    Value* const value = store.getValueOperand();
    return CallHook(builder_, POOLPROOF_HOOK(atomic_store),
                    {store.getPointerOperand(), SizeOf(value->getType()),
                     Order(store.getOrdering()), Widen(value)});
  }

  Value* Lower(AtomicRMWInst& update) {
    Value* const address = update.getPointerOperand();
    Value* const size = SizeOf(update.getType());
    Value* const order = Order(update.getOrdering());
    Value* const old =
        Narrow(CallHook(builder_, POOLPROOF_HOOK(atomic_begin_update), {address, size, order}),
               update.getType());
    Value* const result =
        buildAtomicRMWValue(update.getOperation(), builder_, old, update.getValOperand());
    Own(CallHook(builder_, POOLPROOF_HOOK(atomic_end_update),
                 {address, size, order, Widen(result)}));
    return old;
  }

  Value* Lower(AtomicCmpXchgInst& exchange) {
    Type* const type = exchange.getCompareOperand()->getType();
    Value* const stored = CallHook(
        builder_, POOLPROOF_HOOK(atomic_compare_exchange),
        {Widen(exchange.getCompareOperand()), Widen(exchange.getNewValOperand()),
         exchange.getPointerOperand(), SizeOf(type), Order(exchange.getSuccessOrdering()),
         Order(exchange.getFailureOrdering()), builder_.getInt32(exchange.isWeak() ? 1 : 0)});
    Value* const old = Narrow(Own(CallHook(builder_, POOLPROOF_HOOK(atomic_compared), {})), type);
    Value* const pair = builder_.CreateInsertValue(PoisonValue::get(exchange.getType()), old, 0);
    return builder_.CreateInsertValue(pair, builder_.CreateIsNotNull(stored), 1);
  }

  Value* Lower(FenceInst& fence) {
    if (fence.getSyncScopeID() == SyncScope::SingleThread) return nullptr;
    return CallHook(builder_, POOLPROOF_HOOK(atomic_fence), {Order(fence.getOrdering())});
  }

 private:
  Type* Wide() { return builder_.getInt128Ty(); }
  Type* IntegerLike(Type* type) { return builder_.getIntNTy(layout_.getTypeSizeInBits(type)); }
  Value* SizeOf(Type* type) { return builder_.getInt32(layout_.getTypeStoreSize(type)); }
  Value* Order(AtomicOrdering ordering) {
    return builder_.getInt32(static_cast<uint32_t>(Translate(ordering)));
  }
  Value* Widen(Value* value) {
    return builder_.CreateZExt(
        builder_.CreateBitOrPointerCast(value, IntegerLike(value->getType())), Wide());
  }
  Value* Narrow(Value* value, Type* type) {
    return builder_.CreateBitOrPointerCast(builder_.CreateTrunc(value, IntegerLike(type)), type);
  }

  IRBuilder<> builder_;
  const DataLayout& layout_;
};

template <typename Operation>
void LowerEach(Function& function) {
  for (Operation* operation : InstructionsOf<Operation>(function)) {
    if (!operation->Instruction::isAtomic()) continue;
    Value* const replacement = Lowering(*operation).Lower(*operation);
    if (!operation->use_empty()) operation->replaceAllUsesWith(replacement);
    operation->eraseFromParent();
  }
}

}  // namespace

void LowerAtomics(Module& module) {
  for (Function& function : module) {
    LowerEach<LoadInst>(function);
    LowerEach<StoreInst>(function);
    LowerEach<AtomicRMWInst>(function);
    LowerEach<AtomicCmpXchgInst>(function);
    LowerEach<FenceInst>(function);
  }
}

}  // namespace poolproof::instrument
