#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include "checker/instrument/passes.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

class Lowering {
 public:
  Lowering(Module& module, Tables& tables)
      : module_(module),
        tables_(tables),
        builder_(module.getContext()),
        exception_(HookVariable(module, POOLPROOF_HOOK(exception))) {}

  void Lower(Function& function) {
    unwind_further_ = nullptr;
    function.removeFnAttr(Attribute::NoReturn);
    for (CallBase* call : InstructionsOf<CallBase>(function)) Lower(*call);
    for (LandingPadInst* pad : InstructionsOf<LandingPadInst>(function)) Lower(*pad);
    for (ResumeInst* resume : InstructionsOf<ResumeInst>(function)) {
      builder_.SetInsertPoint(resume);
      Own(builder_.CreateStore(builder_.CreateExtractValue(resume->getValue(), 0), exception_));
      builder_.CreateBr(UnwindFurther(function));
      resume->eraseFromParent();
    }
    function.setPersonalityFn(nullptr);
  }

 private:
  void Lower(CallBase& call) {
    if (call.getIntrinsicID() == Intrinsic::eh_typeid_for) {
      call.replaceAllUsesWith(builder_.getInt32(SelectorOf(call.getArgOperand(0))));
      call.eraseFromParent();
      return;
    }
    if (isa<IntrinsicInst>(call) && isa<CallInst>(call)) return;
    call.removeFnAttr(Attribute::NoReturn);
    if (auto* const invoke = dyn_cast<InvokeInst>(&call)) {
      CallInst* const plain = createCallMatchingInvoke(invoke);
      plain->insertBefore(invoke->getIterator());
      tables_.SetHandlers(*plain, HandlersOf(*invoke->getLandingPadInst()));
      builder_.SetInsertPoint(invoke);
      BranchIfUnwinding(invoke->getUnwindDest(), invoke->getNormalDest());
      invoke->replaceAllUsesWith(plain);
      invoke->eraseFromParent();
    } else if (!call.doesNotThrow() && !call.isInlineAsm()) {
      BasicBlock* const block = call.getParent();
      BasicBlock* const rest = block->splitBasicBlock(call.getNextNode());
      block->getTerminator()->eraseFromParent();
      builder_.SetInsertPoint(block);
      builder_.SetCurrentDebugLocation(call.getDebugLoc());
      BranchIfUnwinding(UnwindFurther(*call.getFunction()), rest);
    }
  }

  void Lower(LandingPadInst& pad) {
    builder_.SetInsertPoint(&pad);
    Value* const exception = LoadException();
    Own(builder_.CreateStore(ConstantPointerNull::get(builder_.getPtrTy()), exception_));
    Value* const selector = pad.getNumClauses() == 0 ? static_cast<Value*>(builder_.getInt32(0))
                                                     : CallHook(builder_, POOLPROOF_HOOK(select),
                                                                {exception, HandlersOf(pad)});
    Value* const pair =
        builder_.CreateInsertValue(Constant::getNullValue(pad.getType()), exception, 0);
    pad.replaceAllUsesWith(builder_.CreateInsertValue(pair, selector, 1));
    handlers_.erase(&pad);
    pad.eraseFromParent();
  }

  Value* LoadException() { return Own(builder_.CreateLoad(builder_.getPtrTy(), exception_)); }

  void BranchIfUnwinding(BasicBlock* unwinding, BasicBlock* normal) {
    builder_.CreateCondBr(builder_.CreateIsNotNull(LoadException()), unwinding, normal);
  }

  BasicBlock* UnwindFurther(Function& function) {
    if (unwind_further_ != nullptr) return unwind_further_;
    unwind_further_ = BasicBlock::Create(function.getContext(), "", &function);
    Type* const result = function.getReturnType();
    Own(ReturnInst::Create(function.getContext(),
                           result->isVoidTy() ? nullptr : Constant::getNullValue(result),
                           unwind_further_));
    return unwind_further_;
  }

  uint32_t SelectorOf(Value* type) {
    return selectors_.try_emplace(type->stripPointerCasts(), selectors_.size() + 1).first->second;
  }

  Constant* HandlersOf(LandingPadInst& pad) {
    Constant*& list = handlers_[&pad];
    if (list != nullptr) return list;
    std::vector<Constant*> fields;
    for (unsigned index = 0; index < pad.getNumClauses(); ++index) {
      if (!pad.isCatch(index)) continue;
      fields.push_back(pad.getClause(index));
      fields.push_back(builder_.getInt64(SelectorOf(pad.getClause(index))));
    }
    fields.insert(fields.end(), 2, builder_.getInt64(0));
    return list = tables_.ConstantGlobal(ConstantStruct::getAnon(module_.getContext(), fields));
  }

  Module& module_;
  Tables& tables_;
  IRBuilder<> builder_;
  Constant* const exception_;
  DenseMap<Value*, uint32_t> selectors_;
  DenseMap<LandingPadInst*, Constant*> handlers_;
  BasicBlock* unwind_further_ = nullptr;
};

}  // namespace

void LowerExceptions(Module& module, Tables& tables) {
  Lowering lowering(module, tables);
  for (Function& function : module) lowering.Lower(function);
}

}  // namespace poolproof::instrument
