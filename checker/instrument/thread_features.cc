// What only a program that calls pthread_exit or sets a stack size has to pay for.

#include "checker/instrument/passes.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

// With its red zone, this is what an unoptimised call takes: a return address, a frame pointer, and
// two words of arguments.
constexpr uint64_t kCallSize = 32 - kRedZone;

// glibc unwinds through C, and through C++ that was compiled without exceptions.
void AllowUnwinding(Function& function) {
  if (function.isDeclaration() || function.hasPersonalityFn() || IsStandIn(function)) return;
  function.removeFnAttr(Attribute::NoUnwind);
  for (CallInst* call : InstructionsOf<CallInst>(function)) call->removeFnAttr(Attribute::NoUnwind);
}

}  // namespace

void PrepareForPthreadExit(Module& module) {
  const bool calls = module.getFunction("pthread_exit") != nullptr;
  if (calls) for_each(module, AllowUnwinding);
  auto* const query = cast<Function>(
      module
          .getOrInsertFunction("poolproof_calls_pthread_exit", Type::getInt1Ty(module.getContext()))
          .getCallee());
  query->setLinkage(GlobalValue::InternalLinkage);
  query->addFnAttr(Attribute::AlwaysInline);
  IRBuilder<> builder(BasicBlock::Create(module.getContext(), "", query));
  builder.CreateRet(builder.getInt1(calls));
}

bool SetsStackSize(const Module& module) {
  return module.getFunction("pthread_attr_setstacksize") != nullptr;
}

void ChargeStackForCalls(Module& module) {
  for (Function& function : module) {
    if (function.isDeclaration() || IsStandIn(function)) continue;
    IRBuilder<> builder(&function.getEntryBlock().front());
    builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), kCallSize));
  }
}

}  // namespace poolproof::instrument
