#include <string>

#include "checker/instrument/passes.h"

namespace poolproof::instrument {

using namespace llvm;

CallInst* CallHook(IRBuilder<>& builder, std::string_view name, Type* result,
                   ArrayRef<Value*> arguments) {
  SmallVector<Type*> types;
  for (const Value* argument : arguments) types.push_back(argument->getType());
  const FunctionCallee hook = builder.GetInsertBlock()->getModule()->getOrInsertFunction(
      std::string(kHookPrefix).append(name), FunctionType::get(result, types, false));
  CallInst* const call = builder.CreateCall(hook, arguments);
  call->setDoesNotThrow();
  return call;
}

CallInst* CallHook(IRBuilder<>& builder, std::string_view name, ArrayRef<Value*> arguments) {
  return CallHook(builder, name, builder.getVoidTy(), arguments);
}

Constant* HookVariable(Module& module, std::string_view name, Type* type) {
  auto* const variable =
      cast<GlobalVariable>(module.getOrInsertGlobal(std::string(kHookPrefix).append(name), type));
  variable->setDSOLocal(true);
  return variable;
}

bool IsMachineFunction(const Function& function) {
  static constexpr StringLiteral kPrefixes[] = {"poolproof_",
                                                "_ZN9poolproof6kernel",
                                                "_ZN9poolproof6ChooseE",
                                                "_ZN9poolproof4FailE",
                                                "_ZN9poolproof5ReachE",
                                                "_ZN9poolproof9MustReachE",
                                                "_ZN9poolproof8DescribeE",
                                                "_ZN9poolproof18AwaitOthersBlockedE"};
  return function.isDeclaration() && any_of(kPrefixes, [&](StringRef prefix) {
           return function.getName().starts_with(prefix);
         });
}

}  // namespace poolproof::instrument
