#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>

#include "checker/instrument/checks.h"
#include "checker/instrument/promotion.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

// None of these passes adds an access, or removes one that could race or fail.
constexpr StringLiteral kPipeline =
    "always-inline,globaldce,"
    "function(promote,lower-expect,simplifycfg<no-speculate-blocks>),"
    "cgscc(inline,function(promote,merge-loads,simplifycfg<no-speculate-blocks>)),"
    "function(lower-constant-intrinsics,drop-unused,adce),globaldce";

constexpr StringLiteral kLeastPipeline =
    "always-inline,function(lower-expect,lower-constant-intrinsics),globaldce";

// LLVM's pass also drops a store of the value that is there already, which can race.
struct LoadMerger : PassInfoMixin<LoadMerger> {
  // NOLINTNEXTLINE(readability-identifier-naming): LLVM calls it.
  static PreservedAnalyses run(Function& function, FunctionAnalysisManager& analyses) {
    std::vector<StoreInst*> stores = InstructionsOf<StoreInst>(function);
    std::erase_if(stores, [](const StoreInst* store) { return store->isVolatile(); });
    for (StoreInst* store : stores) store->setVolatile(true);
    PreservedAnalyses preserved = EarlyCSEPass().run(function, analyses);
    for (StoreInst* store : stores) store->setVolatile(false);
    return preserved;
  }
};

// Removes the marks that would keep an unused value in the state.
struct UnusedValueDropper : PassInfoMixin<UnusedValueDropper> {
  // NOLINTNEXTLINE(readability-identifier-naming): LLVM calls it.
  static PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
    KeepLoads(function);
    DropChecksOfUnusedResults(function);
    return PreservedAnalyses::none();
  }
};

bool AddOwnPass(StringRef name, FunctionPassManager& passes,
                ArrayRef<PassBuilder::PipelineElement>) {
  if (name == "promote") {
    passes.addPass(Promotion());
  } else if (name == "merge-loads") {
    passes.addPass(LoadMerger());
  } else if (name == "drop-unused") {
    passes.addPass(UnusedValueDropper());
  } else {
    return false;
  }
  return true;
}

// The machine reports what the compiler would be entitled to assume away.
void DropAssumptions(Function& function) {
  const auto weaken = [&](auto& target) {
    AttributeMask promises;
    for (const auto kind :
         {Attribute::NonNull, Attribute::NoUndef, Attribute::Dereferenceable, Attribute::NoAlias}) {
      promises.addAttribute(kind);
    }
    target.removeRetAttrs(promises);
    for (unsigned index = 0; index < target.arg_size(); ++index) {
      target.removeParamAttrs(index, promises);
    }
    for (const auto kind :
         {Attribute::Memory, Attribute::WillReturn, Attribute::MustProgress, Attribute::Builtin}) {
      target.removeFnAttr(kind);
    }
  };
  if (function.isIntrinsic()) return;
  weaken(function);
  function.addFnAttr(Attribute::NullPointerIsValid);
  function.addFnAttr(Attribute::SanitizeThread);  // Forbids speculative loads.
  function.addFnAttr("no-builtins");              // Keeps an allocation whose result is unused.
  // Inlining needs the program and the stand-ins to agree on these.
  for (const StringRef key : {"target-cpu", "target-features", "tune-cpu"}) {
    if (IsStandIn(function)) function.removeFnAttr(key);
  }
  for (CallBase* call : InstructionsOf<CallBase>(function)) {
    if (!isa<IntrinsicInst>(call)) weaken(*call);
  }
  for (LoadInst* load : InstructionsOf<LoadInst>(function)) {
    for (const auto kind : {LLVMContext::MD_range, LLVMContext::MD_noundef}) {
      load->setMetadata(kind, nullptr);
    }
  }
}

// An argument passed by value lies on the processor's stack, so the callee makes the copy instead.
void CopyArgumentsInCallee(Function& function) {
  for (CallBase* call : InstructionsOf<CallBase>(function)) {
    const Function* const callee = call->getCalledFunction();
    if (callee != nullptr && callee->isDeclaration()) continue;
    for (unsigned index = 0; index < call->getFunctionType()->getNumParams(); ++index) {
      call->removeParamAttr(index, Attribute::ByVal);
    }
  }
  if (function.isDeclaration()) return;
  for (Argument& argument : function.args()) {
    Type* const type = argument.getParamByValType();
    if (type == nullptr) continue;
    IRBuilder<> builder(&function.getEntryBlock().front());
    AllocaInst* const copy = builder.CreateAlloca(type);
    copy->setAlignment(std::max(copy->getAlign(), argument.getParamAlign().valueOrOne()));
    argument.replaceAllUsesWith(copy);
    builder.CreateMemCpy(copy, {}, &argument, {}, function.getDataLayout().getTypeAllocSize(type));
    argument.removeAttr(Attribute::ByVal);
  }
}

// An undefined value would be whatever a register last held, which differs between schedules.
void DefineUndefined(Instruction& instruction) {
  for (Use& operand : instruction.operands()) {
    if (isa<UndefValue>(operand)) operand = Constant::getNullValue(operand->getType());
  }
}

void RunPasses(Module& module, StringRef pipeline) {
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  PassBuilder builder;
  builder.registerPipelineParsingCallback(AddOwnPass);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  ModulePassManager passes;
  cantFail(builder.parsePassPipeline(passes, pipeline));
  passes.run(module, modules);
}

}  // namespace

void LowerCoroutines(Module& module) {
  RunPasses(module, "coro-early,cgscc(coro-split),coro-cleanup");
}

void Simplify(Module& module, bool optimise) {
  for (Function& function : module) CopyArgumentsInCallee(function);
  // These read the promises that are dropped next.
  KeepOwners(module);
  for (Function* function : SmallVector<Function*>(make_pointer_range(module))) {
    CheckOperations(*function);
    CheckSubscripts(*function);
  }
  for (Function& function : module) {
    if (!IsMemberArrayMarker(function)) DropAssumptions(function);
    GuardVariables(function);
    KeepLoads(function);
  }
  // The optimiser would give a read past the end of a constant table some value.
  std::vector<WeakVH> tables;
  for (GlobalVariable& variable : module.globals()) {
    if (!IsConstantData(variable) || !variable.getValueType()->isAggregateType()) continue;
    variable.setConstant(false);
    tables.emplace_back(&variable);
  }

  RunPasses(module, optimise ? kPipeline : kLeastPipeline);

  for (const WeakVH& table : tables) {
    if (table != nullptr) cast<GlobalVariable>(table)->setConstant(true);
  }
  for (Function& function : module) {
    for (AssumeInst* assumption : InstructionsOf<AssumeInst>(function)) {
      if (!IsCheck(*assumption)) assumption->eraseFromParent();
    }
    for (Instruction& instruction : instructions(function)) {
      if (!IsCheck(instruction)) DefineUndefined(instruction);
    }
    FindCapturedLocals(function);
  }
}

}  // namespace poolproof::instrument
