#include <llvm/Support/xxhash.h>

#include <map>
#include <stdexcept>

#include "checker/instrument/passes.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

BasicBlock* Define(Module& module, StringRef name, FunctionType* type) {
  Function* const function = Function::Create(type, GlobalValue::ExternalLinkage, name, module);
  return BasicBlock::Create(module.getContext(), "", function);
}

void DefineMain(Module& module) {
  Function* const main = module.getFunction("main");
  if (main == nullptr || main->isDeclaration()) {
    throw std::runtime_error("the program has no main function");
  }
  IRBuilder<> builder(module.getContext());
  Type* const pointer = builder.getPtrTy();
  builder.SetInsertPoint(Define(
      module, "poolproof_main",
      FunctionType::get(builder.getInt32Ty(), {builder.getInt32Ty(), pointer, pointer}, false)));
  SmallVector<Value*> arguments;
  for (size_t index = 0; index < main->arg_size(); ++index) {
    arguments.push_back(builder.GetInsertBlock()->getParent()->getArg(index));
  }
  builder.CreateRet(builder.CreateCall(main, arguments));
  // It keeps its own frame, for a debugger's sake.
  main->addFnAttr(Attribute::NoInline);
}

void DefineConstruction(Module& module) {
  IRBuilder<> builder(module.getContext());
  builder.SetInsertPoint(
      Define(module, "poolproof_construct_globals", FunctionType::get(builder.getVoidTy(), false)));
  if (GlobalVariable* const list = module.getNamedGlobal("llvm.global_ctors")) {
    std::multimap<uint64_t, Function*> constructors;
    for (const Use& entry : list->getInitializer()->operands()) {
      const auto* const fields = cast<ConstantStruct>(entry);
      constructors.emplace(cast<ConstantInt>(fields->getOperand(0))->getZExtValue(),
                           cast<Function>(fields->getOperand(1)));
    }
    for (const auto& [priority, constructor] : constructors) builder.CreateCall(constructor);
    list->eraseFromParent();
  }
  builder.CreateRetVoid();
  if (module.getNamedGlobal("llvm.global_dtors") != nullptr) {
    throw std::runtime_error("unsupported: a function with the destructor attribute");
  }
}

}  // namespace

void AddKey(Function& function) {
  const FunctionKey key = xxh3_64bits(function.getName());
  function.setPrefixData(ConstantInt::get(Type::getInt64Ty(function.getContext()), key));
}

void DefineEntryPoints(Module& module) {
  DefineMain(module);
  DefineConstruction(module);
}

}  // namespace poolproof::instrument
