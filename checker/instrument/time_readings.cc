#include "checker/instrument/library_files.h"
#include "checker/instrument/passes.h"
#include "checker/instrument/time_guard.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

constexpr StringLiteral kNow[] = {"_ZNSt6chrono3_V212steady_clock3nowEv",
                                  "_ZNSt6chrono3_V212system_clock3nowEv"};

// These work out digits and dates from a time, which would be followed to no purpose.
void ShowPlainNumbers(Function& function) {
  const StringRef name = function.getName();
  const bool formats = name.starts_with("_ZNSt7__cxx119to_stringE") &&
                       function.getArg(function.arg_size() - 1)->getType()->isIntegerTy();
  const bool makes_date =
      is_contained({"localtime_r", "gmtime_r", "ctime_r", "localtime", "gmtime", "ctime"}, name);
  if (!formats && !makes_date) return;
  for (User* user : SmallVector<User*>(function.users())) {
    auto* const call = dyn_cast<CallBase>(user);
    if (call == nullptr || call->getCalledFunction() != &function) continue;
    if (formats) {
      Use& number = call->getArgOperandUse(call->arg_size() - 1);
      number = Show(number, *call);
      continue;
    }
    IRBuilder<> builder(&call->getFunction()->getEntryBlock().front());
    Value* const copy = builder.CreateAlloca(builder.getInt64Ty());
    builder.SetInsertPoint(call);
    Value* const time =
        Show(builder.CreateLoad(builder.getInt64Ty(), call->getArgOperand(0)), *call);
    builder.CreateStore(time, copy);
    call->setArgOperand(0, copy);
  }
}

}  // namespace

void FindClockReadings(Module& module) {
  bool user_reads = false;
  Function* const read = module.getFunction(kReadClock);
  if (read == nullptr) return;
  for (User* user : read->users()) {
    Function* const clock = cast<Instruction>(user)->getFunction();
    for (User* reader : SmallVector<User*>(clock->users())) {
      auto* const call = dyn_cast<CallInst>(reader);
      const bool is_for_wait = call != nullptr && call->getCalledFunction() == clock &&
                               is_contained(kNow, clock->getName()) && call->getDebugLoc() &&
                               IsLibraryFile(call->getDebugLoc()->getFile());
      user_reads |= !is_for_wait;
      if (!is_for_wait) continue;
      call->setCalledFunction(
          module.getOrInsertFunction(kReadClockForWait, call->getFunctionType()));
    }
  }
  if (user_reads) {
    for (Function& function : module) ShowPlainNumbers(function);
  }
}

}  // namespace poolproof::instrument
