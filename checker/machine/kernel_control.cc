// What steers an execution, or ends it.

#include "checker/machine/kernel_support.h"

namespace poolproof::kernel {

void Stop(Verdict verdict, const char* message, const void* object) noexcept {
  Vm::Get().threads.Fail({verdict, Vm::Get().ReadString(message), AddressOf(object)});
}

uint32_t Choose(uint32_t count) noexcept { return Vm::Get().step.Choose(count); }

bool Uses(Reduction reduction) noexcept { return Vm::Get().rules.Has(reduction); }

bool ReplaysFormatOne() noexcept { return Vm::Get().rules.format == 1; }

extern "C" void poolproof_refuel() { Vm::Get().threads.Refuel(); }

}  // namespace poolproof::kernel
