// The hooks for code without source.

#include <span>

#include "checker/abi/hooks.h"
#include "checker/machine/vm.h"

namespace poolproof {

void poolproof_unsupported(const char* what) {
  Vm::Get().library_calls.Abandon();
  Vm::Get().threads.Fail({Verdict::kUnsupported, what});
}

void poolproof_missing_function(const char* name) {
  Vm::Get().library_calls.Abandon();
  Vm::Get().threads.Fail({Verdict::kUnsupported, name, 0, Failure::About::kMissingFunction});
}

void poolproof_enter_library(const Address* arguments, uint64_t count, uint64_t reads) {
  Vm& vm = Vm::Get();
  for (const Address argument : std::span(arguments, count)) {
    if (Heap::Contains(argument) && !Heap::BlockAt(argument).allocated) {
      vm.CheckExists(Effect::kRead, argument, 1);
    }
    // How far the call reads is unknown, so only the first byte counts.
    if (reads != 0 && InArena(argument) && Memory::Exists(argument)) {
      vm.Access(Effect::kRead, argument, 1, kKeepAlive);
      vm.step.Show({Event::Kind::kRead, Operation::kRead, argument, 1});
    }
  }
  vm.library_calls.Enter({arguments, count});
}

void poolproof_leave_library() {
  Vm& vm = Vm::Get();
  vm.library_calls.Leave();
  if (poolproof_exception == nullptr) return;
  vm.library_calls.Abandon();
  vm.threads.Fail({Verdict::kUnsupported, "an exception thrown through a compiled library"});
}

}  // namespace poolproof
