// Emits uses of the hooks, with the types that abi/hooks.h declares.

#ifndef POOLPROOF_CHECKER_INSTRUMENT_HOOKS_H_
#define POOLPROOF_CHECKER_INSTRUMENT_HOOKS_H_

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <type_traits>

#include "checker/abi/hooks.h"

// Names poolproof_`name`, for CallHook or HookVariable.
#define POOLPROOF_HOOK(name)                                                            \
  ::poolproof::instrument::Hook {                                                       \
    "poolproof_" #name, ::poolproof::instrument::TypeOf<decltype(poolproof_##name)>::In \
  }

namespace poolproof::instrument {

struct Hook {
  llvm::StringLiteral name;
  llvm::Type* (*type_in)(llvm::LLVMContext& context);
};

template <typename T>
struct TypeOf {
  static llvm::Type* In(llvm::LLVMContext& context) {
    if constexpr (std::is_void_v<T>) {
      return llvm::Type::getVoidTy(context);
    } else if constexpr (std::is_pointer_v<T>) {
      return llvm::PointerType::getUnqual(context);
    } else if constexpr (std::is_array_v<T>) {
      return llvm::ArrayType::get(llvm::Type::getInt8Ty(context), sizeof(T));
    } else if constexpr (std::is_same_v<T, double>) {
      return llvm::Type::getDoubleTy(context);
    } else {
      static_assert(sizeof(T) >= sizeof(int) && !std::is_class_v<T>, "it has no simple convention");
      return llvm::Type::getIntNTy(context, 8 * sizeof(T));
    }
  }
};

template <typename Result, typename... Parameters, bool kNoexcept>
struct TypeOf<Result(Parameters...) noexcept(kNoexcept)> {
  static llvm::Type* In(llvm::LLVMContext& context) {
    return llvm::FunctionType::get(TypeOf<Result>::In(context),
                                   {TypeOf<Parameters>::In(context)...}, false);
  }
};

// Throws std::logic_error unless the arguments fit the declaration.
llvm::CallInst* CallHook(llvm::IRBuilder<>& builder, Hook hook,
                         llvm::ArrayRef<llvm::Value*> arguments);
llvm::Constant* HookVariable(llvm::Module& module, Hook hook);

// The program's use of these is not itself instrumented.
bool IsMachineFunction(const llvm::Function& function);

}  // namespace poolproof::instrument

#endif  // POOLPROOF_CHECKER_INSTRUMENT_HOOKS_H_
