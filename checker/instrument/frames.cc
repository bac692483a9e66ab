#include <llvm/ADT/MapVector.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/IntrinsicInst.h>

#include <cstddef>

#include "checker/instrument/passes.h"
#include "checker/instrument/shadows.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

// For each call, the values that are used after it and defined before it.
class Liveness {
 public:
  Liveness(Function& function, ArrayRef<CallInst*> calls) {
    for (CallInst* call : calls) calls_in_[call->getParent()].push_back(call);
    for (Argument& argument : function.args()) Trace(argument);
    for (Instruction& instruction : instructions(function)) Trace(instruction);
  }

  SmallVector<Value*> Across(CallInst* call) const { return live_.lookup(call); }

 private:
  void Trace(Value& value) {
    // Where a local variable lies follows from the top of the stack.
    const auto* const variable = dyn_cast<AllocaInst>(value.stripInBoundsConstantOffsets());
    if (value.use_empty() || (variable != nullptr && variable->isStaticAlloca())) return;
    if (IsSource(value)) return;

    auto* const definition = dyn_cast<Instruction>(&value);
    // The last point of each block at which the value is needed.
    SmallMapVector<BasicBlock*, Instruction*, 8> needed_until;
    const auto need = [&](Instruction* point) {
      Instruction*& last = needed_until[point->getParent()];
      if (last == nullptr || last->comesBefore(point)) last = point;
    };
    for (const Use& use : value.uses()) {
      auto* const phi = dyn_cast<PHINode>(use.getUser());
      need(phi != nullptr ? phi->getIncomingBlock(use)->getTerminator()
                          : cast<Instruction>(use.getUser()));
    }
    for (size_t index = 0; index < needed_until.size(); ++index) {
      BasicBlock* const block = (needed_until.begin() + index)->first;
      if (definition != nullptr && block == definition->getParent()) continue;
      for (BasicBlock* earlier : predecessors(block)) need(earlier->getTerminator());
    }
    for (const auto& [block, last] : needed_until) {
      const auto calls = calls_in_.find(block);
      if (calls == calls_in_.end()) continue;
      const bool defined_here = definition != nullptr && block == definition->getParent();
      for (CallInst* call : calls->second) {
        if (call->comesBefore(last) && (!defined_here || definition->comesBefore(call))) {
          live_[call].push_back(&value);
        }
      }
    }
  }

  DenseMap<BasicBlock*, SmallVector<CallInst*>> calls_in_;
  DenseMap<CallInst*, SmallVector<Value*>> live_;
};

void AppendWords(IRBuilder<>& builder, Value* value, SmallVectorImpl<Value*>& words) {
  Type* const type = value->getType();
  if (type->isAggregateType()) {
    const uint64_t count =
        type->isStructTy() ? type->getStructNumElements() : type->getArrayNumElements();
    for (unsigned index = 0; index < count; ++index) {
      AppendWords(builder, builder.CreateExtractValue(value, index), words);
    }
    return;
  }
  const uint64_t bits = builder.GetInsertBlock()->getDataLayout().getTypeSizeInBits(type);
  Value* const integer = builder.CreateBitOrPointerCast(value, builder.getIntNTy(bits));
  for (uint64_t shift = 0; shift < bits; shift += 64) {
    words.push_back(builder.CreateZExtOrTrunc(
        shift == 0 ? integer : builder.CreateLShr(integer, shift), builder.getInt64Ty()));
  }
}

// The machine holds a machine function's arguments while it pauses, and a variadic function's stay
// on the processor's stack.
bool HidesArguments(const CallInst& call) {
  const Function* const callee = call.getCalledFunction();
  return call.getFunctionType()->isVarArg() || (callee != nullptr && IsMachineFunction(*callee));
}

}  // namespace

void KeepFrame(Function& function, Tables& tables) {
  std::vector<CallInst*> calls = InstructionsOf<CallInst>(function);
  std::erase_if(calls, [](const CallInst* call) {
    return isa<IntrinsicInst>(call) || call->isInlineAsm() || IsOwn(*call);
  });
  const Liveness liveness(function, calls);

  IRBuilder<> builder(&function.getEntryBlock().front());
  AllocaInst* const frame = Own(builder.CreateAlloca(builder.getInt64Ty()));
  const auto field = [&](Value* base, uint64_t offset) {
    return builder.CreatePtrAdd(base, builder.getInt64(offset));
  };
  const auto set = [&](uint64_t offset, Value* value) {
    Own(builder.CreateStore(value, field(frame, offset)));
  };

  Value* const current = HookVariable(*function.getParent(), POOLPROOF_HOOK(frame));
  Value* const caller = Own(builder.CreateLoad(builder.getPtrTy(), current));
  const auto from_caller = [&](uint64_t offset) {
    return Own(builder.CreateLoad(builder.getInt32Ty(), field(caller, offset)));
  };
  Value* const context = builder.CreateMul(
      builder.CreateAdd(from_caller(offsetof(Frame, context)), from_caller(offsetof(Frame, site))),
      builder.getInt32(0x9E3779B1));
  set(offsetof(Frame, caller), caller);
  set(offsetof(Frame, context), builder.CreateXor(context, builder.CreateLShr(context, 15)));
  set(offsetof(Frame, site), builder.getInt32(tables.AddSite(*builder.GetInsertPoint())));
  Own(builder.CreateStore(frame, current));

  size_t most_words = 0;
  for (CallInst* call : calls) {
    call->setTailCallKind(CallInst::TCK_NoTail);
    builder.SetInsertPoint(call);
    SmallVector<Value*> values = liveness.Across(call);
    if (HidesArguments(*call)) {
      copy_if(call->args(), std::back_inserter(values),
              [](const Value* argument) { return !isa<Constant>(argument); });
    }
    SmallVector<Value*> words;
    for (Value* value : values) AppendWords(builder, value, words);
    for (const auto& [index, word] : enumerate(words)) set(sizeof(Frame) + 8 * index, word);
    set(offsetof(Frame, site), builder.getInt32(tables.AddSite(*call)));
    set(offsetof(Frame, value_count), builder.getInt64(words.size()));
    most_words = std::max(most_words, words.size());
  }
  frame->setAllocatedType(ArrayType::get(builder.getInt64Ty(), sizeof(Frame) / 8 + most_words));

  for (ReturnInst* exit : InstructionsOf<ReturnInst>(function)) {
    builder.SetInsertPoint(exit);
    Own(builder.CreateStore(caller, current));
  }
}

}  // namespace poolproof::instrument
