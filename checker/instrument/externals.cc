#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/Support/Regex.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <string>

#include "checker/abi/library.h"
#include "checker/instrument/passes.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

constexpr StringLiteral kCompiledPrefix = POOLPROOF_COMPILED_PREFIX;

// Whether a compiled function makes no unchecked use of the program's memory, and has no state.
bool IsHarmless(StringRef name) {
  static const Regex kOthers(
      "^(is(al(num|pha)|blank|cntrl|digit|graph|lower|print|punct|space|upper|xdigit)|"
      "to(lower|upper)|__ctype_(b|tolower|toupper)_loc|l*abs|l*div|difftime|"
      "__gxx_personality_v0|_ZN9poolproof8compiled.*)$");
  return IsMathematics(name) || kOthers.match(name);
}

bool IsHarmless(const IntrinsicInst& call) {
  switch (call.getIntrinsicID()) {
    case Intrinsic::readcyclecounter:
    case Intrinsic::readsteadycounter:
    case Intrinsic::eh_sjlj_setjmp:
    case Intrinsic::eh_sjlj_longjmp:
      return false;
    case Intrinsic::x86_sse2_pause:
      return true;
    default:
      return call.doesNotAccessMemory() ||
             !(call.getCalledFunction()->isTargetIntrinsic() ||
               call.getCalledFunction()->getName().contains("masked"));
  }
}

bool IsHarmless(const InlineAsm& assembly) {
  static const Regex kPause("^[[:space:];]*(pause|nop|rep[[:space:];]+nop)?[[:space:];]*$");
  return kPause.match(assembly.getAsmString());
}

void StopBefore(Instruction& instruction, const std::string& what,
                Hook hook = POOLPROOF_HOOK(unsupported)) {
  IRBuilder<> builder(&instruction);
  CallHook(builder, hook, {builder.CreateGlobalString(what)});
}

std::string Describe(const Function& function) {
  const std::string name = demangle(function.getName());
  return name.contains('(') ? name : name + "()";
}

void Forbid(Function& function) {
  const std::string what = Describe(function);
  function.setLinkage(GlobalValue::InternalLinkage);
  function.setAttributes({});
  function.setSubprogram(nullptr);
  function.setName("unsupported");
  BasicBlock* const body = BasicBlock::Create(function.getContext(), "", &function);
  StopBefore(*new UnreachableInst(function.getContext(), body), what,
             POOLPROOF_HOOK(missing_function));
}

// Gives a declaration that POOLPROOF_COMPILED made its true name, which a stand-in may hold.
void Uncover(Function& function) {
  const std::string name = function.getName().substr(kCompiledPrefix.size()).str();
  if (Function* const stand_in = function.getParent()->getFunction(name)) {
    stand_in->setName(name + ".stand_in");
  }
  function.setName(name);
}

}  // namespace

bool IsMathematics(StringRef name) {
  static const Regex kMathematics(
      "^(a?(sin|cos|tan)h?|atan2|exp2?|expm1|i?logb|log(2|10|1p)?|pow|sqrt|cbrt|hypot|erfc?|tgamma|"
      "floor|ceil|trunc|l*round|l*rint|nearbyint|fmod|remainder|ldexp|scalbl?n|fabs|fdim|fma|fmin|"
      "fmax|copysign|nextafter)[fl]?$");
  return kMathematics.match(name);
}

void GuardExternals(Module& module) {
  for (Function& function : module) {
    for (CallBase* call : InstructionsOf<CallBase>(function)) {
      const auto* const assembly = dyn_cast<InlineAsm>(call->getCalledOperand());
      const auto* const intrinsic = dyn_cast<IntrinsicInst>(call);
      if (assembly != nullptr && !IsHarmless(*assembly)) StopBefore(*call, "inline assembly");
      if (intrinsic != nullptr && !IsHarmless(*intrinsic)) {
        StopBefore(*call, Describe(*call->getCalledFunction()));
      }
    }
  }
  for (Function& function : module) {
    if (!function.isDeclaration() || function.isIntrinsic() || IsMachineFunction(function))
      continue;
    if (function.getName().starts_with(kCompiledPrefix)) {
      Uncover(function);
    } else if (!IsHarmless(function.getName())) {
      Forbid(function);
    }
  }
}

// The harmless functions take no pointers. Others can be reached through the library's own tables.
void GuardIndirectCalls(Function& function) {
  const auto is_pointer = [](const Value* argument) { return argument->getType()->isPointerTy(); };
  for (CallInst* call : InstructionsOf<CallInst>(function)) {
    if (!call->isIndirectCall() || none_of(call->args(), is_pointer)) continue;
    IRBuilder<> builder(call);
    Value* const in_library = builder.CreateICmpUGE(
        builder.CreatePtrToInt(call->getCalledOperand(), builder.getInt64Ty()),
        builder.getInt64(kProgramTextEnd));
    StopBefore(*SplitBlockAndInsertIfThen(in_library, call, /*Unreachable=*/true),
               "a call through a pointer to code without source");
  }
}

}  // namespace poolproof::instrument
