#include "checker/instrument/hooks.h"

#include <stdexcept>

namespace poolproof::instrument {

using namespace llvm;

CallInst* CallHook(IRBuilder<>& builder, Hook hook, ArrayRef<Value*> arguments) {
  const auto* const declared = cast<FunctionType>(hook.type_in(builder.getContext()));
  const SmallVector<Type*> types(map_range(arguments, [](Value* each) { return each->getType(); }));
  const auto fits = [](Type* argument, Type* parameter) {
    return argument == parameter || (argument->isPointerTy() && parameter->isIntegerTy(64));
  };
  if (!std::ranges::equal(types, declared->params(), fits)) {
    throw std::logic_error("the instrumenter has a fault: wrong arguments to " + hook.name.str());
  }
  const FunctionCallee callee = builder.GetInsertBlock()->getModule()->getOrInsertFunction(
      hook.name, FunctionType::get(declared->getReturnType(), types, false));
  CallInst* const call = builder.CreateCall(callee, arguments);
  call->setDoesNotThrow();
  return call;
}

Constant* HookVariable(Module& module, Hook hook) {
  auto* const variable =
      cast<GlobalVariable>(module.getOrInsertGlobal(hook.name, hook.type_in(module.getContext())));
  variable->setDSOLocal(true);
  return variable;
}

bool IsMachineFunction(const Function& function) {
  static constexpr StringLiteral kPrefixes[] = {"poolproof_",
                                                "_ZN9poolproof6kernel",
                                                "_ZN9poolproof6ChooseE",
                                                "_ZN9poolproof4FailE",
                                                "_ZN9poolproof10AddToTallyE",
                                                "_ZN9poolproof5ReachE",
                                                "_ZN9poolproof9MustReachE",
                                                "_ZN9poolproof8DescribeE",
                                                "_ZN9poolproof18AwaitOthersBlockedE"};
  return function.isDeclaration() && any_of(kPrefixes, [&](StringRef prefix) {
           return function.getName().starts_with(prefix);
         });
}

}  // namespace poolproof::instrument
