// The machine sees an access to the gap beside an object. These checks find one that lands in the
// next member, the next row or the next object.

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>

#include "checker/instrument/checks.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

// Returns its first argument, the start of an array whose size in bytes is the second.
constexpr StringLiteral kMemberArray = "poolproof_member_array";

// Marks an argument that is an object, and so may not lie just past the end of an array.
constexpr StringLiteral kIsObject = "poolproof.object";

bool IsMemberArray(const Value& value) {
  const auto* const call = dyn_cast<CallInst>(&value);
  return call != nullptr && IsMemberArrayMarker(*call->getCalledOperand());
}

bool SelectsMember(const Value& pointer) {
  const auto* const step = dyn_cast<GEPOperator>(&pointer);
  return step != nullptr && step->getSourceElementType()->isStructTy() && step->getNumIndices() > 1;
}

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

bool IsObjectArgument(const Use& use) {
  const auto* const call = dyn_cast<CallBase>(use.getUser());
  if (call == nullptr || !call->isArgOperand(&use)) return false;
  const StringRef name = call->getCalledOperand()->getName();
  const bool is_primitive = name.starts_with("poolproof_atomic_") || name.starts_with("sem_") ||
                            name.starts_with("pthread_");
  return call->getParamDereferenceableBytes(use.getOperandNo()) > 0 ||
         (is_primitive && use.getOperandNo() == 0);
}

// Whether the use needs an object at the address, rather than only the address.
bool NeedsObject(const Use& use) {
  const User* const user = use.getUser();
  if (const auto* const copy = dyn_cast<MemIntrinsic>(user)) {
    return isa<ConstantInt>(copy->getLength()) && !cast<ConstantInt>(copy->getLength())->isZero();
  }
  if (isa<StoreInst>(user)) return use.getOperandNo() == StoreInst::getPointerOperandIndex();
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

// Where an address comes from.
struct Derivation {
  Value* base = nullptr;
  bool is_indexed = false;     // It moved by whole elements, or by an amount that varies.
  bool steps_back = false;     // By a fixed number of bytes, as with `offsetof`.
  uint64_t largest_class = 0;  // Of those whose members it selected.
};

Derivation Derive(Value* address, const DataLayout& layout, bool through_joins) {
  Derivation derivation;
  SmallSetVector<Value*, 8> steps;
  steps.insert(address);
  for (size_t index = 0; index < steps.size(); ++index) {
    if (auto* const step = dyn_cast<GEPOperator>(steps[index])) {
      if (SelectsMember(*step)) {
        derivation.largest_class = std::max<uint64_t>(
            derivation.largest_class, layout.getTypeAllocSize(step->getSourceElementType()));
      }
      APInt distance(64, 0);
      derivation.steps_back |= step->getSourceElementType()->isIntegerTy(8) &&
                               step->accumulateConstantOffset(layout, distance) && distance.slt(-1);
      // The compiler itself moves by a constant number of bytes, such as to a base class.
      const bool is_fixed = SelectsMember(*step) || step->getSourceElementType()->isIntegerTy(8);
      derivation.is_indexed |=
          !step->hasAllZeroIndices() && !(is_fixed && step->hasAllConstantIndices());
      steps.insert(step->getPointerOperand());
    } else if (auto* const phi = dyn_cast<PHINode>(steps[index]); phi != nullptr && through_joins) {
      steps.insert(phi->value_op_begin(), phi->value_op_end());
    } else if (std::exchange(derivation.base, steps[index]) != nullptr) {
      return Derive(address, layout, /*through_joins=*/false);
    }
  }
  return derivation;
}

std::optional<uint64_t> SizeOf(const Derivation& derivation, const DataLayout& layout) {
  if (const auto* const local = dyn_cast<AllocaInst>(derivation.base)) {
    return local->getAllocationSize(layout);
  }
  const auto* const global = dyn_cast<GlobalVariable>(derivation.base);
  if (global != nullptr && !global->isDeclaration()) {
    return layout.getTypeAllocSize(global->getValueType());
  }
  if (!IsMemberArray(*derivation.base)) return std::nullopt;
  const auto* const size = cast<ConstantInt>(cast<CallInst>(derivation.base)->getArgOperand(1));
  // The class that holds the array may be found again from its member.
  if (derivation.steps_back || derivation.largest_class > size->getZExtValue()) return std::nullopt;
  return size->getZExtValue();
}

class OffsetChecker {
 public:
  OffsetChecker(Instruction& access, Tables& tables)
      : access_(access), layout_(access.getDataLayout()), tables_(tables), builder_(&access) {}

  void Run() {
    if (isa<LoadInst, StoreInst>(access_)) {
      Check(getLoadStorePointerOperand(&access_),
            builder_.getInt64(layout_.getTypeStoreSize(getLoadStoreType(&access_))));
      CheckAlignment();
    } else if (auto* const fill = dyn_cast<MemIntrinsic>(&access_)) {
      Value* const length = builder_.CreateZExt(fill->getLength(), builder_.getInt64Ty());
      Check(fill->getRawDest(), length);
      if (auto* const copy = dyn_cast<MemTransferInst>(fill)) Check(copy->getRawSource(), length);
    } else if (auto* const call = dyn_cast<CallBase>(&access_)) {
      for (const Use& use : call->args()) {
        if (IsObjectArgument(use) ||
            call->getAttributes().hasParamAttr(use.getOperandNo(), kIsObject)) {
          Check(use, builder_.getInt64(1));
        }
      }
    }
  }

 private:
  void Check(Value* address, Value* length) {
    if (!address->getType()->isPointerTy()) return;
    const Derivation derivation = Derive(address, layout_, /*through_joins=*/true);
    if (derivation.base == nullptr) return;
    if (const std::optional<uint64_t> size = SizeOf(derivation, layout_)) {
      CheckWithin(address, length, derivation.base, *size);
    } else if (derivation.is_indexed) {
      Own(CallHook(builder_, POOLPROOF_HOOK(check_offset),
                   {derivation.base, address, builder_.getInt32(tables_.AddSite(access_))}));
    }
  }

  void CheckWithin(Value* address, Value* length, Value* base, uint64_t size) {
    APInt known(64, 0);
    Value* const offset = address->stripAndAccumulateConstantOffsets(layout_, known, true) == base
                              ? builder_.getInt(known)
                              : builder_.CreateSub(Integer(address), Integer(base));
    // The machine names the object when a copy of varying length runs off its end.
    if (!isa<Constant>(length) && !IsMemberArray(*base) && offset == builder_.getInt64(0)) return;
    Value* const limit = builder_.getInt64(size);
    CrashIf(builder_,
            builder_.CreateOr(builder_.CreateICmpUGT(offset, builder_.CreateSub(limit, length)),
                              builder_.CreateICmpUGT(length, limit)),
            "going outside the " + Twine(size) + "-byte " +
                (IsMemberArray(*base) ? "array" : "object") + " that the pointer came from");
  }

  // Only arithmetic on bytes can misalign a pointer.
  void CheckAlignment() {
    const uint64_t alignment = getLoadStoreAlignment(&access_).value();
    const DILocation* const line = access_.getDebugLoc();
    Value* const address = getLoadStorePointerOperand(&access_);
    const auto* step = dyn_cast<GEPOperator>(address);
    while (step != nullptr && SelectsMember(*step)) {
      step = dyn_cast<GEPOperator>(step->getPointerOperand());
    }
    if (alignment == 1 || step == nullptr || line == nullptr) return;
    Type* const element = step->getResultElementType();
    if (!element->isIntegerTy(8) || IsLibraryFile(line->getFile())) return;
    CrashIf(
        builder_, builder_.CreateIsNotNull(builder_.CreateAnd(Integer(address), alignment - 1)),
        "using an address that is not a multiple of " + Twine(alignment) + ", as its type needs");
  }

  Value* Integer(Value* pointer) {
    return builder_.Insert(new PtrToIntInst(pointer, builder_.getInt64Ty()));
  }

  Instruction& access_;
  const DataLayout& layout_;
  Tables& tables_;
  IRBuilder<> builder_;
};

}  // namespace

bool IsMemberArrayMarker(const Value& function) { return function.getName() == kMemberArray; }

void CheckSubscripts(Function& function) {
  // This is how std::array gives out a pointer to its elements.
  const DISubprogram* const description = function.getSubprogram();
  const bool opens_array = description != nullptr && description->getName() == "_S_ptr";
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

void CheckOffsets(Function& function, Tables& tables) {
  const std::vector<Instruction*> all = InstructionsOf(function);
  for (Instruction* access : all) {
    if (!IsOwn(*access)) OffsetChecker(*access, tables).Run();
  }
  for (Instruction* marker : all) {
    if (!IsMemberArray(*marker)) continue;
    marker->replaceAllUsesWith(marker->getOperand(0));
    marker->eraseFromParent();
  }
}

}  // namespace poolproof::instrument
