// What the language forbids in the user's own code, other than a wrong access.

#include <llvm/IR/CFG.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/InstVisitor.h>

#include "checker/instrument/checks.h"
#include "checker/instrument/subscripts.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

bool NeverReturns(const Instruction* instruction) {
  const auto* const call = dyn_cast_or_null<CallBase>(instruction);
  return call != nullptr && call->doesNotReturn();
}

// Whether this reads `this` or a reference parameter, which the caller has checked.
bool IsCheckedParameter(const Value& pointer) {
  const auto* const load = dyn_cast<LoadInst>(&pointer);
  if (load == nullptr || !isa<AllocaInst>(load->getPointerOperand())) return false;
  return any_of(load->getPointerOperand()->users(), [](const User* user) {
    const auto* const parameter = dyn_cast<Argument>(user->getOperand(0));
    return parameter != nullptr && parameter->getDereferenceableBytes() > 0;
  });
}

bool DecidesBranch(const Value& value) {
  return any_of(value.users(), [](const User* user) {
    return isa<BranchInst, SwitchInst, ICmpInst>(user) ||
           (isa<TruncInst>(user) && DecidesBranch(*user));
  });
}

// Whether the source casts to a pointer to a type that sets its own alignment.
bool CastsToRealignedType(const Function& function) {
  return any_of(function.getSubprogram()->getUnit()->getRetainedTypes(), [](const DIScope* cast) {
    const auto* type = dyn_cast<DIDerivedType>(cast);
    while (type != nullptr && type->getAlignInBits() == 0) {
      type = dyn_cast_or_null<DIDerivedType>(type->getBaseType());
    }
    return type != nullptr;
  });
}

// Clang gives a cast address within a declared array of bytes no more alignment than it can see.
// The access still needs that of its type.
template <typename Access>
void RestoreAlignment(Access& access) {
  const auto* const step = dyn_cast<GEPOperator>(access.getPointerOperand());
  const MDNode* const tag = access.getMetadata(LLVMContext::MD_tbaa);
  if (step == nullptr || SelectsMember(*step) || !step->getResultElementType()->isIntegerTy(8) ||
      tag == nullptr)
    return;
  if (tag->getOperand(0) != tag->getOperand(1)) return;  // A member, which may be packed.
  const auto* const type = dyn_cast<MDString>(cast<MDNode>(tag->getOperand(0))->getOperand(0));
  if (type == nullptr || type->getString() == "omnipotent char" ||
      CastsToRealignedType(*access.getFunction()))
    return;
  access.setAlignment(access.getDataLayout().getABITypeAlign(getLoadStoreType(&access)));
}

class OperationChecker : public InstVisitor<OperationChecker> {
 public:
  explicit OperationChecker(Instruction& instruction) : builder_(&instruction) {}

  void visitStoreInst(StoreInst& store) { RestoreAlignment(store); }
  void visitAdd(BinaryOperator& sum) { CheckOverflow(sum, Intrinsic::sadd_with_overflow); }
  void visitSub(BinaryOperator& rest) { CheckOverflow(rest, Intrinsic::ssub_with_overflow); }
  void visitMul(BinaryOperator& product) { CheckOverflow(product, Intrinsic::smul_with_overflow); }

  void visitBinaryOperator(BinaryOperator& operation) {
    auto* const type = dyn_cast<IntegerType>(operation.getType());
    if (type == nullptr) return;
    Value* const left = operation.getOperand(0);
    Value* const right = operation.getOperand(1);
    if (operation.isShift()) {
      CrashIf(builder_, builder_.CreateICmpUGE(right, ConstantInt::get(type, type->getBitWidth())),
              "shifting by a negative count, or by the type's width or more");
    }
    if (!operation.isIntDivRem()) return;
    Value* const by_zero = builder_.CreateIsNull(right);
    CrashIf(builder_, by_zero, "dividing by zero");
    // Or the optimiser would learn from the division that the check cannot fail.
    operation.setOperand(1, builder_.CreateSelect(by_zero, ConstantInt::get(type, 1), right));
    if (!is_contained({Instruction::SDiv, Instruction::SRem}, operation.getOpcode())) return;
    Value* const by_minus_one = builder_.CreateICmpEQ(right, Constant::getAllOnesValue(type));
    if (by_minus_one == builder_.getFalse()) return;
    Value* const least = builder_.getInt(APInt::getSignedMinValue(type->getBitWidth()));
    CrashIf(builder_, builder_.CreateAnd(by_minus_one, builder_.CreateICmpEQ(left, least)),
            "overflowing a division");
  }

  // Copying a bad value is left alone, as the value may only be unset.
  void visitLoadInst(LoadInst& load) {
    RestoreAlignment(load);
    const MDNode* const values = load.getMetadata(LLVMContext::MD_range);
    if (values == nullptr || !DecidesBranch(load)) return;
    const ConstantRange range = getConstantRangeFromMetadata(*values);
    builder_.SetInsertPoint(load.getNextNode());
    builder_.SetCurrentDebugLocation(load.getDebugLoc());
    Value* const rank = range.getLower().isZero()
                            ? &load
                            : builder_.CreateSub(&load, builder_.getInt(range.getLower()));
    CrashIf(builder_,
            builder_.CreateICmpUGE(rank, builder_.getInt(range.getUpper() - range.getLower())),
            "using a bool or an enum whose value is outside its type's range");
  }

  void visitIntrinsicInst(IntrinsicInst& call) {
    if (isa<AssumeInst>(call) && !call.hasOperandBundles()) {
      CrashIf(builder_, builder_.CreateNot(call.getArgOperand(0)), "assuming what is false");
      call.eraseFromParent();
    } else if (is_contained({Intrinsic::ctlz, Intrinsic::cttz}, call.getIntrinsicID()) &&
               call.getType()->isIntegerTy() && call.getArgOperand(1) == builder_.getTrue()) {
      CrashIf(builder_, builder_.CreateIsNull(call.getArgOperand(0)),
              "counting the leading or trailing zeros of 0");
    }
  }

  void visitCallBase(CallBase& call) {
    for (unsigned index = 0; index < call.arg_size(); ++index) {
      Value* const pointer = call.getArgOperand(index);
      if (call.getParamDereferenceableBytes(index) == 0 || IsCheckedParameter(*pointer)) continue;
      if (!isa<LoadInst, CallBase, PHINode, ConstantPointerNull>(pointer)) continue;
      CrashIf(builder_, pointer, "using a null pointer as an object");
    }
  }

  // Those that the compiler adds for its own purposes have no line.
  void visitUnreachableInst(UnreachableInst& end) {
    const Instruction* const previous = end.getPrevNode();
    const auto throws = [](const BasicBlock* block) {
      return NeverReturns(block->getTerminator());
    };
    if (!end.getDebugLoc() || NeverReturns(previous)) return;
    if (previous == nullptr && !end.getParent()->isEntryBlock() &&
        all_of(predecessors(end.getParent()), throws)) {
      return;
    }
    Fail(builder_, Verdict::kCrash, "reaching code that must never run, such as a missing return");
  }

 private:
  void CheckOverflow(BinaryOperator& operation, Intrinsic::ID checked) {
    if (!operation.hasNoSignedWrap() || !operation.getType()->isIntegerTy()) return;
    operation.setHasNoSignedWrap(false);
    builder_.SetInsertPoint(operation.getNextNode());
    builder_.SetCurrentDebugLocation(operation.getDebugLoc());
    Value* const pair =
        builder_.CreateBinaryIntrinsic(checked, operation.getOperand(0), operation.getOperand(1));
    CrashIf(builder_, builder_.CreateExtractValue(pair, 1), "overflowing a signed integer",
            &operation);
  }

  IRBuilder<> builder_;
};

}  // namespace

void CheckOperations(Function& function) {
  if (!IsUserCode(function)) return;
  for (Instruction* instruction : InstructionsOf(function)) {
    OperationChecker(*instruction).visit(*instruction);
  }
}

}  // namespace poolproof::instrument
