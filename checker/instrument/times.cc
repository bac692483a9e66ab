// Has the machine do each calculation that meets the handle of a time. See abi/times.h.

#include "checker/abi/times.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

#include <array>
#include <optional>

#include "checker/instrument/passes.h"
#include "checker/instrument/time_guard.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

constexpr StringLiteral kAfter = "_ZN9poolproof6kernel5AfterEl";

bool Calls(const Module& module, StringRef name) {
  const Function* const function = module.getFunction(name);
  return function != nullptr && !function->use_empty();
}

bool CallsMachine(const User* user) {
  const auto* const call = dyn_cast<CallBase>(user);
  return call != nullptr && call->getCalledFunction() != nullptr &&
         IsMachineFunction(*call->getCalledFunction());
}

std::optional<Arithmetic> RoundingOf(const Function& function) {
  if (function.getIntrinsicID() == Intrinsic::floor) return Arithmetic::kFloor;
  if (function.getIntrinsicID() == Intrinsic::ceil) return Arithmetic::kCeiling;
  if (function.getIntrinsicID() == Intrinsic::round ||
      is_contained({"lround", "llround", "lroundf", "llroundf"}, function.getName())) {
    return Arithmetic::kRound;
  }
  return std::nullopt;
}

// Whether its value comes from somewhere that a handle can be.
bool MayYieldHandle(const Instruction& instruction) {
  if (IsOwn(instruction) && !isa<CallBase>(instruction)) return false;
  const auto* const call = dyn_cast<CallBase>(&instruction);
  if (call == nullptr) return isa<LoadInst, ExtractElementInst, VAArgInst>(instruction);
  const Function* const callee = call->getCalledFunction();
  if (callee == nullptr || !callee->isDeclaration() || RoundingOf(*callee)) return true;
  return is_contained({kReadClock, kReadClockForWait, kAfter}, callee->getName()) ||
         call->getType()->isIntegerTy(8 * sizeof(AtomicValue));
}

// Whether a handle among its operands, or a part of one, can be in its value.
bool PassesOn(const Instruction& instruction) {
  Type* const type = instruction.getType();
  if (type->isPointerTy() || (type->isIntegerTy() && type->getIntegerBitWidth() < 32)) return false;
  return !isa<CallBase>(instruction) || isa<IntrinsicInst>(instruction);
}

SetVector<Value*> FindSuspects(Function& function) {
  SetVector<Value*> suspects;
  for (Argument& argument : function.args()) {
    if (!argument.getType()->isPointerTy()) suspects.insert(&argument);
  }
  for (Instruction& instruction : instructions(function)) {
    if (!instruction.getType()->isPointerTy() && MayYieldHandle(instruction))
      suspects.insert(&instruction);
  }
  for (size_t index = 0; index < suspects.size(); ++index) {
    Type* const type = suspects[index]->getType();
    if (type->isIntegerTy() && type->getIntegerBitWidth() < 32) continue;
    for (User* user : suspects[index]->users()) {
      if (PassesOn(*cast<Instruction>(user))) suspects.insert(user);
    }
  }
  return suspects;
}

// What it does, in instructions that the machine follows. Null if it is not one of these.
Value* Expand(IntrinsicInst& call) {
  IRBuilder<> builder(&call);
  const auto argument = [&](unsigned index) { return call.getArgOperand(index); };
  const auto zero = [&] { return Constant::getNullValue(call.getType()); };
  switch (call.getIntrinsicID()) {
    case Intrinsic::fmuladd:
      return builder.CreateFAdd(builder.CreateFMul(argument(0), argument(1)), argument(2));
    case Intrinsic::abs:
      return builder.CreateSelect(builder.CreateICmpSLT(argument(0), zero()),
                                  builder.CreateNeg(argument(0)), argument(0));
    case Intrinsic::fabs:
      return builder.CreateSelect(builder.CreateFCmpOLE(argument(0), zero()),
                                  builder.CreateFSub(zero(), argument(0)), argument(0));
    default:
      return nullptr;
  }
}

// Whether it only puts an int into a larger word, to pass a structure or to store an atomic.
bool IsPacking(ZExtInst& extension) {
  using namespace PatternMatch;
  if (extension.getType()->isIntegerTy(128) && any_of(extension.users(), CallsMachine)) return true;
  return all_of(extension.users(), [](User* user) {
    return match(user, m_Shl(m_Value(), m_SpecificInt(32))) ||
           match(user, m_Or(m_Value(), m_Value())) ||
           match(user, m_And(m_Value(), m_SpecificInt(UINT32_MAX))) || CallsMachine(user);
  });
}

class Guards {
 public:
  Guards(Function& function, uint32_t& count) : suspects_(FindSuspects(function)), count_(count) {}

  void Add(Instruction& instruction) {
    if (auto* const part = dyn_cast<ExtractValueInst>(&instruction)) return Extract(*part);
    if (isa<WithOverflowInst>(instruction)) return;
    if (none_of(instruction.operand_values(), [&](Value* each) { return IsSuspect(each); })) return;
    if (auto* const comparison = dyn_cast<CmpInst>(&instruction)) return Compare(*comparison);
    if (auto* const conversion = dyn_cast<CastInst>(&instruction)) return Convert(*conversion);
    if (auto* const call = dyn_cast<CallBase>(&instruction)) return Call(*call);
    if (isa<BinaryOperator, UnaryOperator>(instruction)) return Calculate(instruction);
    if (isa<GetElementPtrInst, AllocaInst, SwitchInst>(instruction))
      Reveal(instruction, Arithmetic::kFix);
  }

 private:
  bool IsSuspect(Value* value) const {
    return suspects_.contains(value) && CanBeHandle(value->getType());
  }

  void Follow(Instruction& instruction, Arithmetic arithmetic, bool is_signed, Value* left,
              Value* right) {
    const Calculation calculation = {arithmetic, NumberOf(left->getType(), is_signed),
                                     NumberOf(instruction.getType(), is_signed), ++count_};
    SmallVector<Value*, 2> tested;
    copy_if(std::array{left, right}, std::back_inserter(tested),
            [&](Value* each) { return IsSuspect(each); });
    suspects_.insert(GuardResult(instruction, calculation, left, right, tested));
  }

  void Reveal(Instruction& instruction, Arithmetic arithmetic, unsigned first = 0) {
    for (Use& operand : drop_begin(instruction.operands(), first)) {
      if (IsSuspect(operand)) GuardOperand(operand, arithmetic);
    }
  }

  void Calculate(Instruction& instruction) {
    Value* const left = instruction.getOperand(0);
    const auto follow = [&](Arithmetic arithmetic, bool is_signed = true) {
      Follow(instruction, arithmetic, is_signed, left, instruction.getOperand(1));
    };
    const auto shift = [&](Arithmetic arithmetic, bool is_signed) {
      const auto* const count = dyn_cast<ConstantInt>(instruction.getOperand(1));
      if (count == nullptr || count->uge(31)) return Reveal(instruction, Arithmetic::kFix);
      Follow(instruction, arithmetic, is_signed, left,
             ConstantInt::get(left->getType(), uint64_t{1} << count->getZExtValue()));
    };
    switch (instruction.getOpcode()) {
      case Instruction::Add:
      case Instruction::FAdd:
        return follow(Arithmetic::kAdd);
      case Instruction::Sub:
      case Instruction::FSub:
        return follow(Arithmetic::kSubtract);
      case Instruction::Mul:
      case Instruction::FMul:
        return follow(Arithmetic::kMultiply);
      case Instruction::SDiv:
      case Instruction::FDiv:
      case Instruction::UDiv:
        return follow(Arithmetic::kDivide, instruction.getOpcode() != Instruction::UDiv);
      case Instruction::SRem:
      case Instruction::URem:
        return follow(Arithmetic::kRemainder, instruction.getOpcode() != Instruction::URem);
      case Instruction::FNeg:
        return Follow(instruction, Arithmetic::kMultiply, true, left,
                      ConstantFP::get(left->getType(), -1));
      case Instruction::And:
        if (const auto* const mask = dyn_cast<ConstantInt>(instruction.getOperand(1));
            mask != nullptr && mask->getValue().isMask() && !mask->uge(INT32_MAX)) {
          return Follow(instruction, Arithmetic::kRemainder, false, left,
                        ConstantInt::get(left->getType(), mask->getZExtValue() + 1));
        }
        return Reveal(instruction, Arithmetic::kFix);
      case Instruction::Shl:
        return shift(Arithmetic::kMultiply, true);
      case Instruction::AShr:
      case Instruction::LShr:
        return shift(Arithmetic::kDivideDown, instruction.getOpcode() == Instruction::AShr);
      default:
        return Reveal(instruction, Arithmetic::kFix);
    }
  }

  // A time is taken not to overflow, whatever its handle does.
  void Extract(ExtractValueInst& part) {
    auto* const checked = dyn_cast<WithOverflowInst>(part.getAggregateOperand());
    if (checked == nullptr) return;
    SmallVector<Value*, 2> tested;
    copy_if(checked->args(), std::back_inserter(tested),
            [&](Value* each) { return IsSuspect(each); });
    if (tested.empty()) return;
    if (part.getIndices().front() == 1) {
      Value* const zero = Constant::getNullValue(tested.front()->getType());
      GuardResult(part, {Arithmetic::kUnequal}, zero, zero, tested);
      return;
    }
    const Instruction::BinaryOps operation = checked->getBinaryOp();
    Follow(part,
           operation == Instruction::Add   ? Arithmetic::kAdd
           : operation == Instruction::Sub ? Arithmetic::kSubtract
                                           : Arithmetic::kMultiply,
           checked->isSigned(), checked->getLHS(), checked->getRHS());
  }

  void Compare(CmpInst& comparison) {
    CmpInst::Predicate predicate = comparison.getPredicate();
    if (predicate == CmpInst::FCMP_ORD || predicate == CmpInst::FCMP_UNO) {
      return Reveal(comparison, Arithmetic::kShow);
    }
    Value* left = comparison.getOperand(0);
    Value* right = comparison.getOperand(1);
    if (comparison.isFPPredicate()) predicate = CmpInst::getOrderedPredicate(predicate);
    if (is_contained({CmpInst::FCMP_OGT, CmpInst::FCMP_OGE, CmpInst::ICMP_SGT, CmpInst::ICMP_SGE,
                      CmpInst::ICMP_UGT, CmpInst::ICMP_UGE},
                     predicate)) {
      std::swap(left, right);
    }
    const Arithmetic arithmetic =
        CmpInst::isStrictPredicate(predicate)                            ? Arithmetic::kLess
        : CmpInst::isNonStrictPredicate(predicate)                       ? Arithmetic::kLessOrEqual
        : is_contained({CmpInst::ICMP_EQ, CmpInst::FCMP_OEQ}, predicate) ? Arithmetic::kEqual
                                                                         : Arithmetic::kUnequal;
    Follow(comparison, arithmetic, !CmpInst::isUnsigned(predicate), left, right);
  }

  void Convert(CastInst& conversion) {
    auto* const extension = dyn_cast<ZExtInst>(&conversion);
    if (isa<BitCastInst, IntToPtrInst>(conversion) ||
        (extension != nullptr && IsPacking(*extension))) {
      return;
    }
    if (!CanBeHandle(conversion.getType())) return Reveal(conversion, Arithmetic::kFix);
    Value* const value = conversion.getOperand(0);
    Follow(conversion, Arithmetic::kConvert, !isa<ZExtInst, UIToFPInst, FPToUIInst>(conversion),
           value, Constant::getNullValue(value->getType()));
  }

  // A compiled function that takes a pointer prints or formats. One that takes none calculates.
  void Call(CallBase& call) {
    const Function* const callee = call.getCalledFunction();
    if (callee == nullptr || !callee->isDeclaration()) {
      return Reveal(call, Arithmetic::kShow, call.getFunctionType()->getNumParams());
    }
    if (IsMachineFunction(*callee)) return;
    if (const std::optional<Arithmetic> rounding = RoundingOf(*callee)) {
      Value* const real = call.getArgOperand(0);
      return Follow(call, *rounding, true, real, Constant::getNullValue(real->getType()));
    }
    const bool prints = callee->getIntrinsicID() == Intrinsic::is_fpclass ||
                        (!callee->isIntrinsic() && any_of(call.args(), [](Value* argument) {
                          return argument->getType()->isPointerTy();
                        }));
    Reveal(call, prints ? Arithmetic::kShow : Arithmetic::kFix);
  }

  SetVector<Value*> suspects_;
  uint32_t& count_;
};

}  // namespace

void GuardTimes(Module& module, bool is_optimised) {
  // Unoptimised, a wait keeps its deadline in seconds too, which only a handle leaves out of
  // states.
  const bool reads_clock =
      Calls(module, kReadClock) || (!is_optimised && Calls(module, kReadClockForWait));
  auto* const flag = cast<GlobalVariable>(HookVariable(module, POOLPROOF_HOOK(reads_clock)));
  flag->setInitializer(ConstantInt::get(flag->getValueType(), reads_clock ? 1 : 0));
  flag->setConstant(true);
  if (!reads_clock) return;

  uint32_t count = 0;
  for (Function& function : module) {
    for (IntrinsicInst* call : InstructionsOf<IntrinsicInst>(function)) {
      Value* const expanded = Expand(*call);
      if (expanded == nullptr) continue;
      call->replaceAllUsesWith(expanded);
      call->eraseFromParent();
    }
    Guards guards(function, count);
    for (Instruction* instruction : InstructionsOf(function)) {
      if (!IsOwn(*instruction)) guards.Add(*instruction);
    }
  }
}

}  // namespace poolproof::instrument
