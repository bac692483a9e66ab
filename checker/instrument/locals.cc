#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IntrinsicInst.h>

#include "checker/instrument/promotion.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

// Every frame starts at a multiple of this.
constexpr uint64_t kFrameAlignment = 8;

class LocalMover {
 public:
  LocalMover(Function& function, Tables& tables)
      : function_(function),
        tables_(tables),
        builder_(function.getContext()),
        top_(HookVariable(*function.getParent(), POOLPROOF_HOOK(stack_top))) {}

  void Run() {
    std::vector<AllocaInst*> variables = InstructionsOf<AllocaInst>(function_);
    std::erase_if(variables, [](const AllocaInst* variable) { return IsOwn(*variable); });
    if (variables.empty()) return;

    // The function's Frame is in place before anything else.
    const std::vector<StoreInst*> frame_stores = FrameStores();
    Instruction* const start = frame_stores.front()->getNextNode();
    builder_.SetInsertPoint(start);
    bottom_ = Top();
    Align alignment(kFrameAlignment);
    for (const AllocaInst* variable : variables)
      alignment = std::max(alignment, variable->getAlign());
    Value* const base = AlignUp(bottom_, alignment);
    Instruction* const set_top = builder_.CreateStore(base, top_);

    uint64_t size = 0;
    for (AllocaInst* variable : variables) {
      if (!variable->isStaticAlloca()) {
        MoveDynamic(*variable);
        continue;
      }
      const uint64_t offset = alignTo(size + kRedZone, std::max(Align(8), variable->getAlign()));
      const uint64_t length =
          variable->getAllocationSize(function_.getDataLayout()).value_or(TypeSize::getZero());
      builder_.SetInsertPoint(set_top->getNextNode());
      // One that has a place elsewhere still counts towards the size of the stack.
      if (!IsCaptured(*variable)) {
        MoveStatic(*variable, builder_.CreatePtrAdd(base, builder_.getInt64(offset)), length);
      }
      size = alignTo(offset + length, kFrameAlignment);
    }
    builder_.SetInsertPoint(set_top);
    set_top->setOperand(0, builder_.CreatePtrAdd(base, builder_.getInt64(size)));

    ReplaceStackIntrinsics();
    for (Instruction* leaving : drop_begin(frame_stores)) EndFrame(*leaving);
    for (AllocaInst* variable : variables) variable->eraseFromParent();
  }

 private:
  struct Local {
    Value* address;
    Value* size;
  };

  // The one that enters the function, then one for each return.
  std::vector<StoreInst*> FrameStores() {
    std::vector<StoreInst*> stores = InstructionsOf<StoreInst>(function_);
    const Value* const frame = HookVariable(*function_.getParent(), POOLPROOF_HOOK(frame));
    std::erase_if(stores, [&](StoreInst* store) { return store->getPointerOperand() != frame; });
    return stores;
  }

  Value* Top() { return builder_.CreateLoad(builder_.getPtrTy(), top_); }

  Value* AlignUp(Value* address, Align alignment) {
    if (alignment <= kFrameAlignment) return address;
    Value* const integer = builder_.CreatePtrToInt(address, builder_.getInt64Ty());
    return builder_.CreatePtrAdd(
        address, builder_.CreateAnd(builder_.CreateNeg(integer), alignment.value() - 1));
  }

  void Announce(Hook hook, Local local, const DIVariable* variable = nullptr) {
    const Site site = tables_.AddSite(*builder_.GetInsertPoint(), variable);
    CallHook(builder_, hook, {local.address, local.size, builder_.getInt32(site)});
  }

  static const DIVariable* Describe(AllocaInst& variable) {
    const auto records = findDVRDeclares(&variable);
    return records.empty() ? nullptr : records.front()->getVariable();
  }

  void MoveStatic(AllocaInst& variable, Value* address, uint64_t size) {
    const Local local = {address, builder_.getInt64(size)};
    const DIVariable* const description = Describe(variable);
    Instruction* const start = &*builder_.GetInsertPoint();
    bool has_scope = false;
    for (User* user : make_early_inc_range(variable.users())) {
      auto* const marker = dyn_cast<LifetimeIntrinsic>(user);
      if (marker == nullptr) continue;
      builder_.SetInsertPoint(marker);
      const bool starts = marker->getIntrinsicID() == Intrinsic::lifetime_start;
      Announce(starts ? POOLPROOF_HOOK(create) : POOLPROOF_HOOK(destroy), local,
               starts ? description : nullptr);
      has_scope |= starts;
      marker->eraseFromParent();
    }
    variable.replaceAllUsesWith(address);
    if (has_scope) return;
    builder_.SetInsertPoint(start);
    Announce(POOLPROOF_HOOK(create), local, description);
    unscoped_.push_back(local);
  }

  void MoveDynamic(AllocaInst& variable) {
    builder_.SetInsertPoint(&variable);
    Value* const size = builder_.CreateMul(
        builder_.CreateZExtOrTrunc(variable.getArraySize(), builder_.getInt64Ty()),
        builder_.getInt64(function_.getDataLayout().getTypeAllocSize(variable.getAllocatedType())));
    Value* const address =
        AlignUp(builder_.CreatePtrAdd(Top(), builder_.getInt64(kRedZone)), variable.getAlign());
    builder_.CreateStore(AlignUp(builder_.CreatePtrAdd(address, size), Align(16)), top_);
    Announce(POOLPROOF_HOOK(create), {address, size}, Describe(variable));
    variable.replaceAllUsesWith(address);
    has_dynamic_ = true;
  }

  void ReplaceStackIntrinsics() {
    for (IntrinsicInst* call : InstructionsOf<IntrinsicInst>(function_)) {
      builder_.SetInsertPoint(call);
      if (call->getIntrinsicID() == Intrinsic::stacksave) {
        call->replaceAllUsesWith(Top());
      } else if (call->getIntrinsicID() == Intrinsic::stackrestore) {
        PopTo(call->getArgOperand(0));
      } else if (!call->isLifetimeStartOrEnd()) {
        continue;
      }
      call->eraseFromParent();
    }
  }

  void PopTo(Value* top) {
    Announce(POOLPROOF_HOOK(destroy),
             {top, builder_.CreatePtrDiff(builder_.getInt8Ty(), Top(), top)});
    builder_.CreateStore(top, top_);
  }

  void EndFrame(Instruction& leaving) {
    builder_.SetInsertPoint(&leaving);
    // An exception can leave a scope without passing its end.
    if (has_dynamic_ || IsOwn(*leaving.getParent()->getTerminator())) return PopTo(bottom_);
    for (const Local& local : unscoped_) Announce(POOLPROOF_HOOK(destroy), local);
    builder_.CreateStore(bottom_, top_);
  }

  Function& function_;
  Tables& tables_;
  IRBuilder<> builder_;
  Value* const top_;
  Value* bottom_ = nullptr;
  std::vector<Local> unscoped_;
  bool has_dynamic_ = false;
};

}  // namespace

void MoveLocals(Function& function, Tables& tables) { LocalMover(function, tables).Run(); }

}  // namespace poolproof::instrument
