// Starting and ending threads, and the program.

#include <fmt/format.h>

#include <cstring>

#include "checker/machine/kernel_support.h"
#include "checker/machine/leaks.h"

namespace poolproof::kernel {

ThreadId Spawn(ThreadBody body, void* function, void* argument, const void* kind) noexcept {
  Vm& vm = Vm::Get();
  vm.Await(Mover::kLeft, {Operation::kSpawn});
  FunctionKey key = 0;
  std::memcpy(&key, static_cast<const char*>(kind) - sizeof key, sizeof key);
  const Slot child = vm.Spawn(body, function, argument, key);
  vm.atomics.ForgetThread(child);
  vm.step.Show({Event::Kind::kSpawn, Operation::kSpawn, 0, 0, child});
  return child + 1;
}

void Launch(ThreadId child, size_t stack_size) noexcept {
  // glibc keeps about this much of a thread's stack for its own record of the thread.
  constexpr size_t kReserved = 4096;
  Vm& vm = Vm::Get();
  vm.threads.Edit(child - 1).stack_size = stack_size - kReserved;
  vm.atomics.StartThread(child - 1, vm.threads.self());
}

ThreadId Self() noexcept { return Vm::Get().threads.self() + 1; }

bool Exists(ThreadId thread) noexcept {
  return thread - 1 < kSlotCount && Vm::Get().threads[thread - 1].exists;
}

bool HasEnded(ThreadId thread) noexcept { return Vm::Get().threads[thread - 1].ended; }

bool IsJoinable(uint64_t thread) noexcept {
  return thread - 1 < kSlotCount && Vm::Get().threads[thread - 1].exists &&
         !Vm::Get().threads[thread - 1].detached;
}

void* Join(ThreadId thread) noexcept {
  Vm& vm = Vm::Get();
  const Slot slot = thread - 1;
  vm.Await(vm.threads[slot].ended ? Mover::kBoth : Mover::kAlwaysPause,
           {Operation::kJoin, slot, Need::kThreadEnd});
  if (!IsJoinable(thread)) Stop(Verdict::kMisuse, "joining a thread that another has joined");
  vm.atomics.Flow(SelfAgent(), ThreadAgent(slot));
  vm.atomics.ForgetThread(slot);
  vm.threads.Remove(slot);
  vm.step.Show({Event::Kind::kJoin, Operation::kJoin, 0, 0, slot});
  return reinterpret_cast<void*>(vm.threads[slot].result);
}

void Detach(ThreadId thread) noexcept {
  Vm& vm = Vm::Get();
  const Slot slot = thread - 1;
  vm.threads.Edit(slot).detached = true;
  if (!vm.threads[slot].ended) return;
  vm.atomics.ForgetThread(slot);
  vm.threads.Remove(slot);
}

void ExitThread(void* result) noexcept {
  Vm& vm = Vm::Get();
  AbandonLocks();
  vm.locals.EndThread();
  vm.DestroyObject(poolproof_thread_locals, poolproof_stack_top - poolproof_thread_locals);
  if (vm.threads.current().detached) vm.atomics.ForgetThread(vm.threads.self());
  vm.step.Show({Event::Kind::kExit, Operation::kEnd});
  vm.threads.Exit(AddressOf(result));
}

void ExitProgram() noexcept {
  Vm& vm = Vm::Get();
  vm.Await(Mover::kAlwaysPause, {Operation::kExit});
  CheckNobodyRelocks();
  const std::vector<Address> leaks = FindLeaks(vm);
  if (!leaks.empty()) {
    vm.threads.Fail({Verdict::kLeak,
                     fmt::format("nothing can reach {} allocated block{} at exit", leaks.size(),
                                 leaks.size() == 1 ? "" : "s"),
                     leaks.front()});
  }
  vm.threads.EndProgram();
}

}  // namespace poolproof::kernel
