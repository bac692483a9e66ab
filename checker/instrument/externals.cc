#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/Support/Regex.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <string>

#include "checker/instrument/passes.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

// Whether a compiled function's only effects are on what its arguments lead to, and on output.
bool IsHarmless(StringRef name) {
  static const Regex kC(
      "^(v?(f|sn?)?printf|f?puts|f?putc|putchar|fwrite|fflush|perror|setvbuf|setbuf|"
      "(__isoc99_)?sscanf|strto(u?ll?|l?d|f)|ato(i|ll?|f)|str(r?chr|str|n?cat|c?spn|pbrk|error)|"
      "__xpg_strerror_r|strerror_r|strn?casecmp|wcslen|wmem(cpy|move|set|cmp|chr)|qsort|bsearch|"
      "is(al(num|pha)|digit|lower|upper|space|print|punct|xdigit)|to(lower|upper)|"
      "__ctype_(b|tolower|toupper)_loc|__errno_location|getenv|l*abs|l*div|rand_r|"
      "(a?(sin|cos|tan)h?|atan2|exp2?|expm1|log(2|10|1p)?|pow|sqrt|cbrt|hypot|erfc?|tgamma|"
      "floor|ceil|trunc|l*round|l*rint|nearbyint|fmod|modf|frexp|ldexp|fabs|fmin|fmax|nextafter)["
      "fl]?|"
      "(gm|local)time_r|strftime|difftime|__dynamic_cast|__gxx_personality_v0)$");
  static const Regex kStandardLibrary("^_Z(T[hv][0-9n_]+)?N?K?(S[tabsiod]|9__gnu_cxx)");
  static const Regex kStateful(
      "random_device|filesystem|filebuf|fstream|basic_file|3pmr|thread|6chrono|locale6global|"
      "set_terminate|set_new_handler|xalloc|stacktrace");
  return kC.match(name) || (kStandardLibrary.match(name) && !kStateful.match(name));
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
  return name.find('(') == std::string::npos ? name + "()" : name;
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

bool IsLibraryCall(const CallInst& call) {
  const Function* const callee = call.getCalledFunction();
  return callee != nullptr && callee->isDeclaration() && !callee->isIntrinsic() &&
         !IsMachineFunction(*callee);
}

// A call is taken to read what its arguments point to, unless it may only be printing addresses.
bool ReadsArguments(const CallInst& call) {
  if (call.isIndirectCall() || call.getCalledFunction()->getName().contains("_M_insertIPKv")) {
    return false;
  }
  return none_of(call.args(), [](const Value* argument) {
    StringRef format;
    return getConstantStringInfo(argument, format) && Regex("%[-0-9]*p").match(format);
  });
}

}  // namespace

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
  if (GlobalVariable* const input = module.getNamedGlobal("_ZSt3cin")) {
    for (User* user : input->users()) {
      auto* const instruction = dyn_cast<Instruction>(user);
      if (instruction != nullptr && !isa<PHINode>(user)) StopBefore(*instruction, "std::cin");
    }
  }
  for (Function& function : module) {
    if (!function.isDeclaration() || function.isIntrinsic() || IsMachineFunction(function))
      continue;
    if (!IsHarmless(function.getName())) Forbid(function);
  }
}

void WatchLibraryCalls(Function& function) {
  constexpr unsigned kMaxArguments = 32;
  AllocaInst* list = nullptr;
  for (CallInst* call : InstructionsOf<CallInst>(function)) {
    if (!call->isIndirectCall() && !IsLibraryCall(*call)) continue;
    SmallVector<Value*> pointers(make_filter_range(
        call->args(), [](const Value* argument) { return argument->getType()->isPointerTy(); }));
    if (pointers.empty()) continue;
    pointers.truncate(std::min<size_t>(pointers.size(), kMaxArguments));

    IRBuilder<> builder(&function.getEntryBlock().front());
    if (list == nullptr) {
      list = Own(builder.CreateAlloca(ArrayType::get(builder.getPtrTy(), kMaxArguments)));
    }
    Instruction* before = call;
    Instruction* after = call->getNextNode();
    if (call->isIndirectCall()) {
      builder.SetInsertPoint(call);
      Value* const in_library = builder.CreateICmpUGE(
          builder.CreatePtrToInt(call->getCalledOperand(), builder.getInt64Ty()),
          builder.getInt64(kProgramTextEnd));
      before = SplitBlockAndInsertIfThen(in_library, call, false);
      after = SplitBlockAndInsertIfThen(in_library, call->getNextNode(), false);
    }
    builder.SetInsertPoint(before);
    builder.SetCurrentDebugLocation(call->getDebugLoc());
    for (const auto& [index, pointer] : enumerate(pointers)) {
      Own(builder.CreateStore(pointer,
                              builder.CreateConstGEP1_64(builder.getPtrTy(), list, index)));
    }
    CallHook(
        builder, POOLPROOF_HOOK(enter_library),
        {list, builder.getInt64(pointers.size()), builder.getInt64(ReadsArguments(*call) ? 1 : 0)});
    builder.SetInsertPoint(after);
    Own(CallHook(builder, POOLPROOF_HOOK(leave_library), {}));
  }
}

}  // namespace poolproof::instrument
