// Finds the accesses that leave the array or object from which their address came. The machine sees
// only those that land in the gap beside an object.

#include <llvm/ADT/SetVector.h>

#include <optional>
#include <utility>

#include "checker/instrument/checks.h"
#include "checker/instrument/subscripts.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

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
        if (IsObjectArgument(use)) Check(use, builder_.getInt64(1));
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
