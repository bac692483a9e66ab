#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Utils/Local.h>

#include "checker/instrument/passes.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

// None of these passes removes a store that another thread could see, or adds an access.
constexpr StringLiteral kPipeline =
    "always-inline,globaldce,"
    "function(sroa,lower-expect,simplifycfg<no-speculate-blocks>),"
    "cgscc(inline,function(sroa,early-cse,simplifycfg<no-speculate-blocks>)),"
    "function(lower-constant-intrinsics,adce),globaldce";

constexpr StringLiteral kLeastPipeline =
    "always-inline,function(lower-expect,lower-constant-intrinsics),globaldce";

// A load can race even if its value goes unused. This use of it does not keep a variable in memory.
void KeepLoads(Function& function) {
  for (LoadInst* load : InstructionsOf<LoadInst>(function)) {
    if (isa<AllocaInst>(load->getPointerOperand())) continue;
    IRBuilder<> builder(load->getNextNode());
    builder.CreateAssumption(builder.getTrue(),
                             OperandBundleDef("noundef", ArrayRef<Value*>(load)));
  }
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
    for (const auto kind : {Attribute::Memory, Attribute::WillReturn, Attribute::MustProgress}) {
      target.removeFnAttr(kind);
    }
  };
  if (function.isIntrinsic()) return;
  weaken(function);
  function.addFnAttr(Attribute::NullPointerIsValid);
  function.addFnAttr(Attribute::SanitizeThread);  // Forbids speculative loads.
  // Inlining needs the program and the stand-ins to agree on these.
  for (const StringRef key : {"target-cpu", "target-features", "tune-cpu"}) {
    if (IsStandIn(function)) function.removeFnAttr(key);
  }
  for (CallBase* call : InstructionsOf<CallBase>(function)) {
    if (!isa<IntrinsicInst>(call)) weaken(*call);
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
  for (Function& function : module) {
    DropAssumptions(function);
    CopyArgumentsInCallee(function);
    KeepLoads(function);
  }

  RunPasses(module, optimise ? kPipeline : kLeastPipeline);

  for (Function& function : module) {
    for (AssumeInst* assumption : InstructionsOf<AssumeInst>(function)) {
      assumption->eraseFromParent();
    }
    for (Instruction& instruction : instructions(function)) DefineUndefined(instruction);
  }
}

}  // namespace poolproof::instrument
