#include "checker/instrument/shadows.h"

#include <llvm/IR/IntrinsicInst.h>

namespace poolproof::instrument {

using namespace llvm;

namespace {

constexpr StringLiteral kSourceTag = "poolproof.source";

Value* TagAsSource(Value* value) {
  if (auto* const instruction = dyn_cast<Instruction>(value)) {
    instruction->setMetadata(kSourceTag, MDNode::get(value->getContext(), {}));
  }
  return value;
}

bool IsZero(const Value* value) {
  return isa<Constant>(value) && cast<Constant>(value)->isNullValue();
}

Value* Either(IRBuilder<>& builder, Value* left, Value* right) {
  return IsZero(left) ? right : IsZero(right) ? left : builder.CreateOr(left, right);
}

Value* Both(IRBuilder<>& builder, Value* left, Value* right) {
  return IsZero(left) ? left : IsZero(right) ? right : builder.CreateAnd(left, right);
}

}  // namespace

bool IsSource(const Value& value) {
  return isa<Instruction>(value) && cast<Instruction>(value).hasMetadataOtherThanDebugLoc() &&
         cast<Instruction>(value).hasMetadata(kSourceTag);
}

IntegerType* Shadows::TypeFor(const Value& value) const {
  const uint64_t bits = layout_.getTypeSizeInBits(value.getType());
  return IntegerType::get(value.getContext(), std::max<uint64_t>(bits, 1));
}

void Shadows::Define(const Value& value, Value* shadow, Value* source) {
  shadows_[&value] = shadow;
  sources_[&value] = TagAsSource(source);
}

Value* Shadows::Of(const Use& use) {
  if (!flow_.MayBeUnset(use)) return ConstantInt::get(TypeFor(*use), 0);
  if (Value* const known = shadows_.lookup(use)) return known;
  if (auto* const phi = dyn_cast<PHINode>(use)) {
    return Merge(*phi, TypeFor(*phi), shadows_, &Shadows::Of);
  }
  // A cycle through a phi would otherwise come back here before this is done.
  auto& instruction = *cast<Instruction>(use);
  for (const Use& operand : instruction.operands()) {
    if (flow_.MayBeUnset(operand) && PurposeOf(operand) == Purpose::kCopy) Of(operand);
  }
  if (Value* const known = shadows_.lookup(use)) return known;
  Value* const shadow = Compute(instruction);
  return shadows_[use] = shadow;
}

Value* Shadows::SourceOf(const Use& use) {
  Type* const address = Type::getInt64Ty(use->getContext());
  if (!flow_.MayBeUnset(use)) return ConstantInt::get(address, 0);
  if (Value* const known = sources_.lookup(use)) return known;
  if (auto* const phi = dyn_cast<PHINode>(use)) {
    return TagAsSource(Merge(*phi, address, sources_, &Shadows::SourceOf));
  }
  auto& instruction = *cast<Instruction>(use);
  Builder builder(&instruction);
  Value* source = nullptr;
  for (const Use& operand : instruction.operands()) {
    if (!flow_.MayBeUnset(operand) || PurposeOf(operand) != Purpose::kCopy) continue;
    Value* const candidate = SourceOf(operand);
    if (source == nullptr || source == candidate) {
      source = candidate;
      continue;
    }
    Value* const prefers = isa<SelectInst>(instruction)
                               ? builder.CreateNot(instruction.getOperand(0))
                               : builder.CreateIsNotNull(Of(operand));
    source = TagAsSource(builder.CreateSelect(prefers, candidate, source));
  }
  return sources_[use] = source;
}

Value* Shadows::Merge(PHINode& phi, Type* type, Table& table, Value* (Shadows::*of)(const Use&)) {
  PHINode* const merged = Builder(&phi).CreatePHI(type, phi.getNumIncomingValues());
  table[&phi] = merged;
  for (const Use& incoming : phi.incoming_values()) {
    merged->addIncoming((this->*of)(incoming), phi.getIncomingBlock(incoming));
  }
  return merged;
}

Value* Shadows::Compute(Instruction& instruction) {
  Builder builder(&instruction);
  IntegerType* const type = TypeFor(instruction);
  const auto operand = [&](unsigned index) { return Of(instruction.getOperandUse(index)); };
  switch (instruction.getOpcode()) {
    case Instruction::BitCast:
    case Instruction::Freeze:
      return operand(0);
    case Instruction::And:
    case Instruction::Or:
      return OfBitwise(builder, instruction);
    case Instruction::Xor:
      return Either(builder, operand(0), operand(1));
    case Instruction::ExtractValue: {
      const uint64_t offset = BitOffset(instruction.getOperand(0)->getType(),
                                        cast<ExtractValueInst>(instruction).getIndices());
      return builder.CreateTrunc(builder.CreateLShr(operand(0), offset), type);
    }
    case Instruction::InsertValue:
      return OfInsertion(builder, cast<InsertValueInst>(instruction));
    case Instruction::ExtractElement:
    case Instruction::InsertElement:
    case Instruction::ShuffleVector:
    case Instruction::Select:
      return OfRearrangement(builder, instruction);
    default:
      if (instruction.getType()->isVectorTy()) return AllIfAny(builder, instruction);
  }
  switch (instruction.getOpcode()) {
    case Instruction::GetElementPtr:
    case Instruction::IntToPtr:
    case Instruction::PtrToInt:
    case Instruction::Trunc:
    case Instruction::ZExt:
      return builder.CreateZExtOrTrunc(operand(0), type);
    case Instruction::SExt:
      return builder.CreateSExt(operand(0), type);
    case Instruction::Add:
    case Instruction::Sub:
    case Instruction::Mul: {
      // A carry goes only upwards.
      Value* const either = Either(builder, operand(0), operand(1));
      return builder.CreateOr(either, builder.CreateNeg(either));
    }
    case Instruction::Shl:
      return OfShift(builder, instruction);
    case Instruction::LShr:
    case Instruction::AShr:
      // An exact shift is a division.
      return instruction.isExact() ? AllIfAny(builder, instruction) : OfShift(builder, instruction);
    default:
      return AllIfAny(builder, instruction);
  }
}

// A set 0 settles the result of `and`, and a set 1 that of `or`.
Value* Shadows::OfBitwise(Builder& builder, Instruction& instruction) {
  const auto through = [&](unsigned index) {
    Value* const shadow = Of(instruction.getOperandUse(index));
    if (IsZero(shadow)) return shadow;
    Value* open = builder.CreateBitCast(instruction.getOperand(1 - index), shadow->getType());
    if (instruction.getOpcode() == Instruction::Or) open = builder.CreateNot(open);
    return Both(builder, shadow, Either(builder, open, Of(instruction.getOperandUse(1 - index))));
  };
  Value* const left = through(0);
  return Either(builder, left, through(1));
}

Value* Shadows::OfShift(Builder& builder, Instruction& shift) {
  Value* shifted = Of(shift.getOperandUse(0));
  if (!IsZero(shifted)) {
    shifted =
        builder.CreateBinOp(cast<BinaryOperator>(shift).getOpcode(), shifted, shift.getOperand(1));
  }
  Value* const amount_is_unset = builder.CreateIsNotNull(Of(shift.getOperandUse(1)));
  return Either(builder, shifted, builder.CreateSExt(amount_is_unset, shifted->getType()));
}

Value* Shadows::OfInsertion(Builder& builder, InsertValueInst& insertion) {
  IntegerType* const type = TypeFor(insertion);
  Value* const part = Of(insertion.getOperandUse(1));
  const uint64_t offset = BitOffset(insertion.getType(), insertion.getIndices());
  const APInt place = APInt::getBitsSet(type->getBitWidth(), offset,
                                        offset + part->getType()->getIntegerBitWidth());
  Value* const rest = Both(builder, Of(insertion.getOperandUse(0)), builder.getInt(~place));
  return Either(builder, rest, builder.CreateShl(builder.CreateZExt(part, type), offset));
}

// Does to the operands' shadows what the instruction does to the operands.
Value* Shadows::OfRearrangement(Builder& builder, Instruction& instruction) {
  const auto shape_of = [&](const Value& value) -> Type* {
    auto* const vector = dyn_cast<VectorType>(value.getType());
    if (vector == nullptr) return TypeFor(value);
    return VectorType::get(builder.getIntNTy(layout_.getTypeSizeInBits(vector->getElementType())),
                           vector);
  };
  Instruction* const twin = instruction.clone();
  twin->dropPoisonGeneratingFlags();
  twin->clearSubclassOptionalData();
  twin->mutateType(shape_of(instruction));
  for (const Use& operand : instruction.operands()) {
    if (PurposeOf(operand) != Purpose::kCopy) continue;
    twin->setOperand(operand.getOperandNo(),
                     builder.CreateBitCast(Of(operand), shape_of(*operand)));
  }
  return builder.CreateBitCast(builder.Insert(twin), TypeFor(instruction));
}

Value* Shadows::AllIfAny(Builder& builder, Instruction& instruction) {
  Value* any = builder.getFalse();
  for (const Use& operand : instruction.operands()) {
    if (!flow_.MayBeUnset(operand) || PurposeOf(operand) != Purpose::kCopy) continue;
    any = Either(builder, any, builder.CreateIsNotNull(Of(operand)));
  }
  return builder.CreateSExt(any, TypeFor(instruction));
}

uint64_t Shadows::BitOffset(Type* aggregate, ArrayRef<unsigned> indices) const {
  Builder builder(aggregate->getContext());
  SmallVector<Value*> path = {builder.getInt32(0)};
  for (const unsigned index : indices) path.push_back(builder.getInt32(index));
  return 8 * layout_.getIndexedOffsetInType(aggregate, path);
}

}  // namespace poolproof::instrument
