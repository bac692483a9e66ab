#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/IR/IntrinsicInst.h>

#include <cstdarg>
#include <cstddef>

#include "checker/instrument/passes.h"
#include "checker/instrument/shadows.h"
#include "checker/instrument/unset_flow.h"
#include "checker/instrument/unset_marks.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

// Whether the user's own code is making or copying an object here, perhaps where another has ended.
bool Constructs(const DILocation* location) {
  while (location != nullptr && IsLibraryFile(location->getFile())) {
    location = location->getInlinedAt();
  }
  if (location == nullptr) return true;
  const DISubprogram& function = *location->getScope()->getSubprogram();
  const auto* const owner = dyn_cast_or_null<DIType>(function.getScope());
  return function.isArtificial() || function.getName() == "operator=" ||
         (owner != nullptr &&
          owner->getName().split('<').first == function.getName().split('<').first);
}

// Clang's alias information names a class only for one whole member of it.
bool ReadsMember(const LoadInst& load) {
  const MDNode* const access = load.getMetadata(LLVMContext::MD_tbaa);
  const DILocation* const location = load.getDebugLoc();
  return access != nullptr && access->getOperand(0) != access->getOperand(1) &&
         location != nullptr && !IsLibraryFile(location->getFile()) && !Constructs(location);
}

class Watcher {
 public:
  Watcher(Module& module, Tables& tables, const UnsetFlow& flow, Shadows& shadows)
      : layout_(module.getDataLayout()),
        tables_(tables),
        flow_(flow),
        shadows_(shadows),
        builder_(module.getContext()),
        passed_(HookVariable(module, POOLPROOF_HOOK(passed_shadows))) {}

  void Watch(Function& function) {
    std::vector<Instruction*> all = InstructionsOf(function);
    std::erase_if(all, [](const Instruction* each) {
      return isa<LoadInst, StoreInst>(each) && IsOwn(*each);
    });

    builder_.SetInsertPoint(&function.getEntryBlock().front());
    for (Argument& argument : function.args()) Receive(argument, 1 + argument.getArgNo());
    // The shadows that come from outside first, since the rest are computed from them.
    DenseMap<Instruction*, Instruction*> first_hooks;
    for (Instruction* instruction : all) {
      if (auto* const load = dyn_cast<LoadInst>(instruction); load != nullptr && IsWatched(*load)) {
        first_hooks[load] = Read(*load);
      } else if (const std::optional<AtomicAccess> access = AtomicAccessOf(*instruction)) {
        if (access->kind == AtomicAccess::Kind::kLoad) LoadAtomic(*instruction, *access);
      } else if (PassesShadows(*instruction)) {
        builder_.SetInsertPoint(instruction->getNextNode());
        Receive(*instruction, 0);
      }
    }
    for (Instruction* instruction : all) {
      Instruction* const first_hook = first_hooks.lookup(instruction);
      builder_.SetInsertPoint(first_hook != nullptr ? first_hook : instruction);
      for (const Use& operand : instruction->operands()) Check(operand);
      Announce(*instruction);
    }
  }

 private:
  Value* SiteOf(const Instruction& instruction) {
    return builder_.getInt32(tables_.AddSite(instruction));
  }
  Value* Code(Purpose purpose) { return builder_.getInt32(static_cast<uint32_t>(purpose)); }
  Value* Word(Value* value) {
    return value->getType()->isPointerTy()
               ? builder_.CreatePtrToInt(value, builder_.getInt64Ty())
               : builder_.CreateZExtOrTrunc(value, builder_.getInt64Ty());
  }
  Value* Plus(Value* address, uint64_t offset) {
    return offset == 0 ? address : builder_.CreatePtrAdd(address, builder_.getInt64(offset));
  }

  // The hooks take a word's shadow at a time.
  template <typename Visit>
  void ForEachWord(Instruction& access, Visit visit) {
    const uint64_t size = layout_.getTypeStoreSize(getLoadStoreType(&access));
    for (uint64_t offset = 0; offset < size; offset += 8) {
      visit(Plus(getLoadStorePointerOperand(&access), offset),
            builder_.getInt64(std::min<uint64_t>(size - offset, 8)), 8 * offset);
    }
  }

  // Returns the first instruction that tells the machine.
  Instruction* Read(LoadInst& load) {
    builder_.SetInsertPoint(&load);
    Purpose purpose = flow_.CertainPurposeOf(load);
    if (purpose == Purpose::kCopy && ReadsMember(load)) purpose = Purpose::kMember;
    Instruction* first = nullptr;
    Value* shadow = nullptr;
    ForEachWord(load, [&](Value* address, Value* size, uint64_t shift) {
      CallInst* const hook = Own(
          CallHook(builder_, POOLPROOF_HOOK(read), {address, size, SiteOf(load), Code(purpose)}));
      if (first == nullptr) first = hook;
      if (!flow_.MayBeUnset(load)) return;
      Value* const part = builder_.CreateZExtOrTrunc(hook, shadows_.TypeFor(load));
      shadow = shift == 0 ? part : builder_.CreateOr(shadow, builder_.CreateShl(part, shift));
    });
    if (shadow != nullptr) shadows_.Define(load, shadow, Word(load.getPointerOperand()));
    return first;
  }

  void Write(Instruction& instruction, Value* address, Value* size, Value* shadow, Value* source) {
    Own(CallHook(builder_, POOLPROOF_HOOK(write),
                 {address, Word(size), SiteOf(instruction), Word(shadow), source}));
  }

  void Check(const Use& use) {
    if (!flow_.MayBeUnset(use)) return;
    const Purpose purpose = PurposeOf(use);
    if (purpose == Purpose::kCopy) return;
    Value* shadow = shadows_.Of(use);
    if (purpose == Purpose::kAtomic) {
      const Value* narrow = use;
      while (isa<ZExtInst>(narrow)) narrow = cast<ZExtInst>(narrow)->getOperand(0);
      const unsigned bits = alignTo(shadows_.TypeFor(*narrow)->getBitWidth(), 8);
      Value* const first_bits = builder_.getInt(APInt::getSplat(bits, APInt(8, 1)));
      shadow = builder_.CreateZExtOrTrunc(shadow, first_bits->getType());
      shadow = builder_.CreateICmpEQ(builder_.CreateAnd(shadow, first_bits), first_bits);
    }
    Check(use, shadow, purpose);
  }

  void Check(const Use& use, Value* shadow, Purpose purpose) {
    if (shadow->getType()->getIntegerBitWidth() > 64) shadow = builder_.CreateIsNotNull(shadow);
    Own(CallHook(builder_, POOLPROOF_HOOK(check_set),
                 {Word(shadow), shadows_.SourceOf(use), SiteOf(*cast<Instruction>(use.getUser())),
                  Code(purpose)}));
  }

  void Announce(Instruction& instruction) {
    Value* const set = builder_.getInt64(0);
    if (auto* const store = dyn_cast<StoreInst>(&instruction)) {
      Value* const shadow = shadows_.Of(store->getOperandUse(0));
      Value* const source = shadows_.SourceOf(store->getOperandUse(0));
      ForEachWord(*store, [&](Value* address, Value* size, uint64_t shift) {
        Write(*store, address, size, shift == 0 ? shadow : builder_.CreateLShr(shadow, shift),
              source);
      });
    } else if (auto* const fill = dyn_cast<MemSetInst>(&instruction)) {
      if (!IsOwn(*fill)) Write(*fill, fill->getRawDest(), fill->getLength(), set, set);
    } else if (auto* const copy = dyn_cast<MemTransferInst>(&instruction)) {
      if (IsOwn(*copy)) return;
      Copy(*copy, copy->getLength());
      copy->eraseFromParent();
    } else if (isa<VACopyInst>(instruction)) {
      Copy(instruction, builder_.getInt64(sizeof(va_list)));
    } else if (isa<VAStartInst>(instruction)) {
      Write(instruction, instruction.getOperand(0), builder_.getInt64(sizeof(va_list)), set, set);
    } else if (const std::optional<AtomicAccess> access = AtomicAccessOf(instruction)) {
      // This comes before the thread may pause, but the operation could as well go ahead at once.
      if (access->kind == AtomicAccess::Kind::kUpdate) {
        CheckAtomic(instruction, *access, Purpose::kAtomic);
      } else if (access->kind == AtomicAccess::Kind::kStore &&
                 !Constructs(instruction.getDebugLoc())) {
        CheckAtomic(instruction, *access, Purpose::kMember);
      }
    } else if (PassesShadows(instruction)) {
      SendArguments(cast<CallInst>(instruction));
    } else if (isa<ReturnInst>(instruction) && instruction.getNumOperands() == 1) {
      Send(instruction.getOperandUse(0), 0);
    } else if (auto* const branch = dyn_cast<BranchInst>(&instruction)) {
      if (IsOwn(*branch) && branch->isConditional()) ExplainFailure(*branch);
    }
  }

  // An unset zero that trips one of the instrumenter's own checks is the fault to report.
  void ExplainFailure(BranchInst& branch) {
    BasicBlock* const failing = branch.getSuccessor(0);
    const Use& wrong = branch.getOperandUse(0);
    if (!flow_.MayBeUnset(wrong) || !isa<UnreachableInst>(failing->back()) ||
        failing->getSinglePredecessor() == nullptr)
      return;
    builder_.SetInsertPoint(failing->getFirstInsertionPt());
    Check(wrong, shadows_.Of(wrong), Purpose::kOperand);
  }

  void Copy(Instruction& copy, Value* size) {
    Own(CallHook(builder_, POOLPROOF_HOOK(copy),
                 {copy.getOperand(0), copy.getOperand(1), Word(size), SiteOf(copy)}));
  }

  Value* CheckAtomic(Instruction& call, const AtomicAccess& access, Purpose purpose) {
    return Own(CallHook(builder_, POOLPROOF_HOOK(check_atomic),
                        {Word(access.address), access.size, SiteOf(call), Code(purpose)}));
  }

  // A thief may load a slot that is unset, and then drop what it loaded.
  void LoadAtomic(Instruction& call, const AtomicAccess& access) {
    builder_.SetInsertPoint(call.getNextNode());
    builder_.SetCurrentDebugLocation(call.getDebugLoc());
    Value* const shadow = CheckAtomic(call, access, Purpose::kMember);
    shadows_.Define(call, builder_.CreateZExt(shadow, shadows_.TypeFor(call)),
                    Word(access.address));
  }

  void SendArguments(CallInst& call) {
    for (const Use& argument : call.args()) {
      if (!flow_.MayBeUnset(argument) || PurposeOf(argument) != Purpose::kCopy) continue;
      if (call.getCalledFunction() == nullptr) {
        Value* const shadow = shadows_.Of(argument);
        Value* const in_library = builder_.CreateICmpUGE(Word(call.getCalledOperand()),
                                                         builder_.getInt64(kProgramTextEnd));
        Check(argument, builder_.CreateAnd(builder_.CreateIsNotNull(shadow), in_library),
              Purpose::kArgument);
      }
      Send(argument, 1 + argument.getOperandNo());
    }
  }

  bool Fits(const Value& value, uint32_t index) const {
    return index < kPassedShadows &&
           shadows_.TypeFor(value)->getBitWidth() <= 8 * sizeof PassedShadow::shadow;
  }
  Value* Passed(uint32_t index, size_t field) {
    return Plus(passed_, index * sizeof(PassedShadow) + field);
  }

  void Send(const Use& use, uint32_t index) {
    if (!flow_.MayBeUnset(use) || !Fits(*use, index)) return;
    Own(builder_.CreateAlignedStore(shadows_.Of(use), Passed(index, 0), Align(8)));
    Own(builder_.CreateStore(shadows_.SourceOf(use),
                             Passed(index, offsetof(PassedShadow, source))));
  }

  void Receive(Value& value, uint32_t index) {
    if (!flow_.MayBeUnset(value)) return;
    IntegerType* const type = shadows_.TypeFor(value);
    Value* const set = ConstantInt::get(type, 0);
    if (!Fits(value, index)) return shadows_.Define(value, set, builder_.getInt64(0));
    Value* const shadow = Own(builder_.CreateAlignedLoad(type, Passed(index, 0), Align(8)));
    Value* const source = Passed(index, offsetof(PassedShadow, source));
    shadows_.Define(value, shadow, Own(builder_.CreateLoad(builder_.getInt64Ty(), source)));
    Own(builder_.CreateAlignedStore(set, Passed(index, 0), Align(8)));
  }

  const DataLayout& layout_;
  Tables& tables_;
  const UnsetFlow& flow_;
  Shadows& shadows_;
  IRBuilder<> builder_;
  Constant* const passed_;
};

}  // namespace

void WatchAccesses(Module& module, Tables& tables) {
  const std::vector<Instruction*> marks = LowerMarks(module, tables);
  const UnsetFlow flow(module, marks);
  Shadows shadows(module.getDataLayout(), flow);
  for (Instruction* mark : marks) {
    shadows.Define(*mark, ConstantInt::getAllOnesValue(shadows.TypeFor(*mark)),
                   ConstantExpr::getPtrToInt(cast<Constant>(mark->getOperand(0)),
                                             Type::getInt64Ty(module.getContext())));
  }
  Watcher watcher(module, tables, flow, shadows);
  for (Function& function : module) {
    if (!function.isDeclaration()) watcher.Watch(function);
  }
  // Unset bits are zeros, so that the same state always has the same future.
  for (Instruction* mark : marks) {
    replaceAndRecursivelySimplify(mark, Constant::getNullValue(mark->getType()));
  }
}

}  // namespace poolproof::instrument
