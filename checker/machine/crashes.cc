#include "checker/machine/crashes.h"

#include <fmt/format.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <exception>

#include "checker/machine/vm.h"

namespace poolproof {
namespace {

constexpr size_t kSignalStackSize = size_t{1} << 20;

std::terminate_handler default_terminate;

std::string Describe(int signal, const siginfo_t& info, const ucontext_t& context) {
  if (signal == SIGFPE) return "dividing by zero, or overflowing a division";
  if (signal == SIGILL) return "reaching code that must never run, such as a missing return";
  if (signal != SIGSEGV) return strsignal(signal);
  const auto address = reinterpret_cast<int64_t>(info.si_addr);
  if (std::abs(address - context.uc_mcontext.gregs[REG_RSP]) < (1 << 16)) {
    Vm::Get().threads.OverflowStack(kStackSize + 1);
  }
  return fmt::format("using the invalid address {:#x}", address);
}

void OnSignal(int signal, siginfo_t* info, void* context) {
  Vm& vm = Vm::Get();
  if (!vm.threads.on_fiber()) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
  vm.threads.Fail({Verdict::kCrash, Describe(signal, *info, *static_cast<ucontext_t*>(context))});
}

// The program's own exceptions never reach the system's unwinder.
void OnTerminate() {
  Vm& vm = Vm::Get();
  if (!vm.threads.on_fiber()) default_terminate();
  vm.threads.Fail({Verdict::kUnsupported, "an exception thrown by a compiled library"});
}

}  // namespace

void CatchCrashes() {
  const stack_t stack = {
      .ss_sp = Reserve<char>(kSignalStackSize), .ss_flags = 0, .ss_size = kSignalStackSize};
  sigaltstack(&stack, nullptr);
  struct sigaction action = {};
  action.sa_sigaction = OnSignal;
  // The handler never returns, so the signal must not stay blocked.
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) {
    sigaction(signal, &action, nullptr);
  }
  default_terminate = std::set_terminate(OnTerminate);
}

}  // namespace poolproof
