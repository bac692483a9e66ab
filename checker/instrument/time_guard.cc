#include "checker/instrument/time_guard.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <bit>

#include "checker/instrument/passes.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

constexpr uint64_t kWideTag = uint64_t{kHandleMark} << (32 - kHandleIndexBits) | kHandleTag;
constexpr uint64_t kExponentOfNan = 0x7FFF;

class Builder : public IRBuilder<> {
 public:
  explicit Builder(Instruction* before, const DebugLoc& location) : IRBuilder<>(before) {
    SetCurrentDebugLocation(location);
  }

  // Of a long double, those of the mantissa.
  Value* BitsOf(Value* value) {
    Value* const bits = CreateBitCast(value, getIntNTy(value->getType()->getScalarSizeInBits()));
    return value->getType()->isX86_FP80Ty() ? CreateTrunc(bits, getInt64Ty()) : bits;
  }

  Value* IsHandle(Value* value) {
    Value* const bits = BitsOf(value);
    const uint64_t tag = bits->getType()->isIntegerTy(32) ? kHandleTag : kWideTag;
    return CreateICmpEQ(CreateLShr(bits, kHandleIndexBits), ConstantInt::get(bits->getType(), tag));
  }

  // The machine calculates with a double in place of a long double.
  Value* ToMachine(Value* value) {
    if (!value->getType()->isX86_FP80Ty()) return CreateZExt(BitsOf(value), getInt64Ty());
    return CreateSelect(IsHandle(value), BitsOf(value),
                        BitsOf(CreateFPTrunc(value, getDoubleTy())));
  }

  Value* FromMachine(Value* bits, Type* type) {
    Type* const integer = getIntNTy(type->getScalarSizeInBits());
    if (!type->isX86_FP80Ty()) return CreateBitCast(CreateTrunc(bits, integer), type);
    Value* const nan = CreateOr(CreateZExt(bits, integer), APInt(80, kExponentOfNan) << 64);
    return CreateSelect(IsHandle(bits), CreateBitCast(nan, type),
                        CreateFPExt(CreateBitCast(bits, getDoubleTy()), type));
  }
};

// Goes before `next`, and gives `plain` unless one of `tested` is a handle.
PHINode* Guard(Instruction* next, const DebugLoc& location, Value* plain, Calculation calculation,
               Value* left, Value* right, ArrayRef<Value*> tested) {
  Builder builder(next, location);
  Value* is_time = builder.IsHandle(tested.front());
  for (Value* other : tested.drop_front()) {
    is_time = builder.CreateOr(is_time, builder.IsHandle(other));
  }
  BasicBlock* const head = next->getParent();
  Instruction* const end = SplitBlockAndInsertIfThen(is_time, next, false);

  Builder slow(end, location);
  Value* const bits = CallHook(slow, POOLPROOF_HOOK(calculate),
                               {slow.getInt64(std::bit_cast<uint64_t>(calculation)),
                                slow.ToMachine(left), slow.ToMachine(right)});
  Own(cast<CallInst>(bits));
  Value* const result = slow.FromMachine(bits, plain->getType());
  Own(head->getTerminator());

  PHINode* const merged = PHINode::Create(plain->getType(), 2, "", next->getIterator());
  merged->addIncoming(plain, head);
  merged->addIncoming(result, end->getParent());
  return merged;
}

}  // namespace

bool CanBeHandle(const Type* type) {
  return type->isIntegerTy(32) || type->isIntegerTy(64) || type->isFloatTy() ||
         type->isDoubleTy() || type->isX86_FP80Ty();
}

Number NumberOf(const Type* type, bool is_signed) {
  if (type->isFloatingPointTy()) return type->isFloatTy() ? Number::kFloat : Number::kDouble;
  if (type->isIntegerTy(32)) return is_signed ? Number::kInt32 : Number::kUint32;
  return is_signed ? Number::kInt64 : Number::kUint64;
}

Value* GuardResult(Instruction& instruction, Calculation calculation, Value* left, Value* right,
                   ArrayRef<Value*> tested) {
  PHINode* const merged = Guard(instruction.getNextNode(), instruction.getDebugLoc(), &instruction,
                                calculation, left, right, tested);
  instruction.replaceUsesWithIf(merged, [&](const Use& use) { return use.getUser() != merged; });
  return merged;
}

void GuardOperand(Use& operand, Arithmetic arithmetic) {
  auto* const user = cast<Instruction>(operand.getUser());
  Value* const value = operand;
  const Number type = NumberOf(value->getType(), /*is_signed=*/true);
  operand = Guard(user, user->getDebugLoc(), value, {arithmetic, type, type}, value,
                  Constant::getNullValue(value->getType()), value);
}

Value* Show(Value* integer, Instruction& next) {
  Builder builder(&next, next.getDebugLoc());
  const Number type = NumberOf(integer->getType(), /*is_signed=*/true);
  const Calculation calculation = {Arithmetic::kShow, type, type};
  Value* const bits = CallHook(builder, POOLPROOF_HOOK(calculate),
                               {builder.getInt64(std::bit_cast<uint64_t>(calculation)),
                                builder.ToMachine(integer), builder.getInt64(0)});
  return builder.FromMachine(bits, integer->getType());
}

}  // namespace poolproof::instrument
