// The hooks for code without source.

#include "checker/abi/hooks.h"
#include "checker/machine/vm.h"

namespace poolproof {

void poolproof_unsupported(const char* what) {
  Vm::Get().threads.Fail({Verdict::kUnsupported, what});
}

void poolproof_missing_function(const char* name) {
  Vm::Get().threads.Fail({Verdict::kUnsupported, name, 0, Failure::About::kMissingFunction});
}

}  // namespace poolproof
