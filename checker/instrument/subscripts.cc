#include "checker/instrument/subscripts.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Support/Regex.h>

#include "checker/instrument/checks.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

// Returns its first argument, the start of an array whose size in bytes is the second.
constexpr StringLiteral kMemberArray = "poolproof_member_array";

// Marks an argument that is an object, and so may not lie just past the end of an array.
constexpr StringLiteral kIsObject = "poolproof.object";

// An array of no elements, or of one at the end of its class, stands for any number of them.
bool IsFlexible(const ArrayType& type, const Value& array) {
  if (type.getNumElements() != 1) return type.getNumElements() == 0;
  if (!SelectsMember(array)) return !isa<AllocaInst, GlobalVariable>(array);
  const auto& step = cast<GEPOperator>(array);
  const uint64_t index = cast<ConstantInt>(step.getOperand(2))->getZExtValue();
  // Padding is an array of bytes.
  return all_of(step.getSourceElementType()->subtypes().drop_front(index + 1), [](Type* later) {
    return later->isArrayTy() && later->getArrayElementType()->isIntegerTy(8);
  });
}

bool IsReference(Value& variable) {
  return isa<AllocaInst>(variable) &&
         any_of(findDVRDeclares(&variable), [](const DbgVariableRecord* record) {
           const DIType* const type = record->getVariable()->getType();
           return type != nullptr && type->getTag() == dwarf::DW_TAG_reference_type;
         });
}

// Whether the use needs an object at the address, rather than only the address.
bool NeedsObject(const Use& use) {
  const User* const user = use.getUser();
  if (const auto* const copy = dyn_cast<MemIntrinsic>(user)) {
    return isa<ConstantInt>(copy->getLength()) && !cast<ConstantInt>(copy->getLength())->isZero();
  }
  if (isa<StoreInst>(user)) {
    return use.getOperandNo() == StoreInst::getPointerOperandIndex() ||
           IsReference(*user->getOperand(1));
  }
  if (const auto* const exit = dyn_cast<ReturnInst>(user)) {
    return exit->getFunction()->getAttributes().getRetDereferenceableBytes() > 0;
  }
  if (isa<GetElementPtrInst>(user)) return any_of(user->uses(), NeedsObject);
  return isa<LoadInst>(user) || IsObjectArgument(use);
}

// The array of which `step` selects an element, if its length is known.
ArrayType* ArrayOf(const GEPOperator& step) {
  auto* const type = dyn_cast<ArrayType>(step.getSourceElementType());
  const bool selects = type != nullptr && step.getNumIndices() == 2;
  return selects && !IsFlexible(*type, *step.getPointerOperand()) ? type : nullptr;
}

void CheckSubscript(IRBuilder<>& builder, GEPOperator& step, bool needs_object) {
  const ArrayType* const type = ArrayOf(step);
  if (type == nullptr) return;
  const uint64_t length = type->getNumElements();
  Value* const index = builder.CreateSExtOrTrunc(step.getOperand(2), builder.getInt64Ty());
  CrashIf(builder, builder.CreateICmpUGT(index, builder.getInt64(length - (needs_object ? 1 : 0))),
          "using an index outside an array of length " + Twine(length));
}

Value* MarkMemberArray(IRBuilder<>& builder, Value* start, Type* type) {
  Module& module = *builder.GetInsertBlock()->getModule();
  Type* const pointer = builder.getPtrTy();
  auto* const marker = cast<Function>(
      module.getOrInsertFunction(kMemberArray, pointer, pointer, builder.getInt64Ty()).getCallee());
  marker->setDoesNotAccessMemory();
  marker->setDoesNotThrow();
  marker->setWillReturn();
  return builder.CreateCall(
      marker, {start, builder.getInt64(module.getDataLayout().getTypeAllocSize(type))});
}

// The address of a global's element or member is a constant rather than an instruction.
void CheckConstantAddress(IRBuilder<>& builder, Use& use) {
  for (auto* step = dyn_cast<GEPOperator>(use.get()); step != nullptr;
       step = dyn_cast<GEPOperator>(step->getPointerOperand())) {
    CheckSubscript(builder, *step, NeedsObject(use));
  }
  if (!SelectsMember(*use) || NeedsObject(use) || isa<GetElementPtrInst>(use.getUser())) return;
  auto* const type = dyn_cast<ArrayType>(cast<GEPOperator>(use)->getResultElementType());
  if (type != nullptr && !IsFlexible(*type, *use)) use = MarkMemberArray(builder, use, type);
}

}  // namespace

bool IsMemberArrayMarker(const Value& function) { return function.getName() == kMemberArray; }

bool IsMemberArray(const Value& value) {
  const auto* const call = dyn_cast<CallInst>(&value);
  return call != nullptr && IsMemberArrayMarker(*call->getCalledOperand());
}

bool SelectsMember(const Value& pointer) {
  const auto* const step = dyn_cast<GEPOperator>(&pointer);
  return step != nullptr && step->getSourceElementType()->isStructTy() && step->getNumIndices() > 1;
}

bool IsObjectArgument(const Use& use) {
  const auto* const call = dyn_cast<CallBase>(use.getUser());
  if (call == nullptr || !call->isArgOperand(&use)) return false;
  const StringRef name = call->getCalledOperand()->getName();
  const bool is_primitive = name.starts_with("poolproof_atomic_") || name.starts_with("sem_") ||
                            name.starts_with("pthread_");
  return call->getParamDereferenceableBytes(use.getOperandNo()) > 0 ||
         call->getAttributes().hasParamAttr(use.getOperandNo(), kIsObject) ||
         (is_primitive && use.getOperandNo() == 0);
}

void CheckSubscripts(Function& function) {
  // This is how std::array gives out a pointer to its elements.
  static const Regex kArrayData("^_ZNK?St5arrayI.*E4dataEv$");
  const bool opens_array =
      function.getName().ends_with("4dataEv") && kArrayData.match(function.getName());
  if (!IsUserCode(function) && !opens_array) return;

  for (Instruction* instruction : InstructionsOf(function)) {
    if (isa<PHINode, LandingPadInst>(instruction) || IsOwn(*instruction)) continue;
    IRBuilder<> builder(instruction);
    for (Use& operand : instruction->operands()) {
      if (isa<ConstantExpr>(operand)) CheckConstantAddress(builder, operand);
      if (!IsObjectArgument(operand)) continue;
      cast<CallBase>(instruction)
          ->addParamAttr(operand.getOperandNo(), Attribute::get(function.getContext(), kIsObject));
    }
    auto* const step = dyn_cast<GEPOperator>(instruction);
    if (step == nullptr || ArrayOf(*step) == nullptr) continue;
    CheckSubscript(builder, *step, any_of(step->uses(), NeedsObject));
    Value* const array = step->getPointerOperand();
    if ((opens_array || SelectsMember(*array)) && !all_of(step->uses(), NeedsObject)) {
      step->setOperand(0, MarkMemberArray(builder, array, ArrayOf(*step)));
    }
  }
}

}  // namespace poolproof::instrument
