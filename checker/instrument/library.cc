// Fits the stand-ins for the C and C++ libraries to the program.

#include "checker/abi/library.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/Support/Regex.h>

#include "checker/instrument/passes.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

void PlaceStandardInput(Module& module) {
  IRBuilder<> builder(module.getContext());
  for (const StringRef name : {"_ZSt3cin", "_ZSt4wcin"}) {
    if (GlobalVariable* const input = module.getNamedGlobal(name)) {
      input->replaceAllUsesWith(
          ConstantExpr::getIntToPtr(builder.getInt64(kStandardInput), builder.getPtrTy()));
      input->eraseFromParent();
    }
  }
}

void NoteReplacedAllocation(Module& module) {
  static const Regex kReplaceable(
      "^(_Z(n[wa]m|d[la]Pvm?)(St11align_val_t)?(RKSt9nothrow_t)?|malloc|free)$");
  const bool replaces = any_of(module, [](const Function& function) {
    return !function.isDeclaration() && kReplaceable.match(function.getName());
  });
  IRBuilder<> builder(module.getContext());
  auto* const flag = cast<GlobalVariable>(
      module.getOrInsertGlobal("poolproof_replaces_allocation", builder.getInt8Ty()));
  flag->setInitializer(builder.getInt8(replaces ? 1 : 0));
  flag->setConstant(true);
}

// Only a program that mentions errno can see what the mathematics library sets it to.
void AdoptErrno(Module& module) {
  if (module.getFunction("__errno_location") == nullptr) return;
  for (Function& function : module) {
    if (!function.isDeclaration() || !IsMathematics(function.getName())) continue;
    for (User* user : function.users()) {
      auto* const call = dyn_cast<CallInst>(user);
      if (call == nullptr) continue;
      IRBuilder<> builder(call->getNextNode());
      builder.SetCurrentDebugLocation(call->getDebugLoc());
      builder.CreateCall(module.getOrInsertFunction("poolproof_adopt_errno", builder.getVoidTy()))
          ->setDoesNotThrow();
    }
  }
}

// So that a report can speak of std::cout.
void Name(GlobalVariable& stream) {
  DIBuilder builder(*stream.getParent());
  stream.addDebugInfo(builder.createGlobalVariableExpression(
      nullptr, demangle(stream.getName()), {}, builder.createFile("iostream", {}), 0,
      builder.createUnspecifiedType("ostream"), /*IsLocalToUnit=*/false));
}

}  // namespace

void PrepareForLibrary(Module& module) {
  PlaceStandardInput(module);
  NoteReplacedAllocation(module);
  AdoptErrno(module);
}

void BuildLibraryObjects(Module& module) {
  // All that these construct is each std::locale::id, whose constructor does nothing.
  if (GlobalVariable* const list = module.getNamedGlobal("llvm.global_ctors")) {
    list->eraseFromParent();
  }
  // Unless it is inlined, such a function would be the compiled library's.
  for (Function& function : module) {
    if (function.hasAvailableExternallyLinkage()) function.setLinkage(GlobalValue::WeakODRLinkage);
  }
  IRBuilder<> builder(&module.getFunction("poolproof_construct_globals")->front().front());
  for (GlobalVariable& object : module.globals()) {
    if (object.getSection() != POOLPROOF_PREBUILT_SECTION) continue;
    object.setSection({});
    if (object.getName().starts_with("_ZSt")) Name(object);
    builder.CreateCall(cast<Function>(object.getInitializer()->getAggregateElement(1)), &object);
  }
}

}  // namespace poolproof::instrument
