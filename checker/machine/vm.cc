#include "checker/machine/vm.h"

#include <fmt/format.h>

#include <cstring>
#include <span>

#include "checker/abi/hooks.h"
#include "checker/abi/library.h"
#include "checker/machine/crashes.h"
#include "checker/machine/unset.h"

namespace poolproof {

Reductions poolproof_reductions;

namespace {

constexpr uint64_t kMoreThanAnyMachineHas = uint64_t{1} << 44;

}  // namespace

Vm::Vm(uint64_t heap_limit)
    : heap(journal, [this](Address start,
                           uint64_t size) { return atomics.histories.PointsInto(start, size); }),
      heap_limit_(heap_limit) {
  instance = this;
  CatchCrashes();
}

void Vm::Restart(const Rules& new_rules, bool for_replay) {
  rules = new_rules;
  poolproof_reductions = rules.reductions;
  lessons.Follow(rules);
  Restore(empty_);
  ClearPassedShadows();
  clock.Restart(for_replay);
  BeginStep();
  for (const Variable& global :
       std::span(poolproof_program.globals, poolproof_program.global_count)) {
    Initialise(global, global.address);
  }
  Spawn(poolproof_start, nullptr, argument.data(), /*kind=*/0);
  EndStep();
}

void Vm::Restore(const Checkpoint& checkpoint) {
  journal.RollBack(checkpoint.journal);
  memory.RollBack(checkpoint.memory);
  atomics.histories = checkpoint.histories;
}

void Vm::Run(Runnable runnable, Chooser& chooser) {
  BeginStep();
  step.chooser = &chooser;
  threads.Run(runnable);
  if (step.failure) atomics.ExcuseFailure();
  step.work += 1 + (memory.changes_in_step() + step.effects.all().size()) / 128;
  if (!step.failure && !step.ended_program) EndStep();
}

void Vm::BeginStep() {
  step.effects.Clear();
  step.notes.clear();
  step.failure.reset();
  step.choices = 0;
  step.spurious = false;
  step.ended_program = false;
  memory.BeginStep();
  heap.BeginStep();
  clock.BeginStep();
}

void Vm::EndStep() {
  memory.EndStep();
  heap.EndStep();
  atomics.EndStep();
  address_order.EndStep();
  clock.EndStep(atomics.histories);
}

void Vm::Initialise(const Variable& variable, Address address) {
  memory.Create(address, variable.size, AccessorOf(variable.site, 0));
  if (variable.initial_value != nullptr) {
    std::memcpy(reinterpret_cast<void*>(address), variable.initial_value, variable.size);
  }
  step.Show({.kind = Event::Kind::kCreate,
             .operation = Operation::kCreate,
             .object = address,
             .size = variable.size,
             .site = variable.site});
}

Slot Vm::Spawn(kernel::ThreadBody body, void* function, void* data, uint64_t kind) {
  const Slot slot = threads.Spawn(body, function, data, kind);
  if (thread_ids.Assign(slot)) Dependencies::Add(dependencies.starts_threads_again);
  const Address stack = Threads::StackOf(slot);
  step.effects.Add(Effect::kRenew, stack, kStackSize);
  step.effects.Add(Effect::kRenew, PlacesOf(slot), kPlacesOfThread);
  Address top = stack;
  for (const Variable& variable :
       std::span(poolproof_program.thread_locals, poolproof_program.thread_local_count)) {
    Initialise(variable, stack + variable.address);
    top = __builtin_align_up(stack + variable.address + variable.size + kRedZone, 8);
  }
  threads.Edit(slot).stack_top = top;
  return slot;
}

void Vm::CreateObject(Address address, uint64_t size, Site site) {
  memory.Create(address, size, AccessorOf(site, poolproof_frame->context), Memory::Fill::kUnset);
  step.effects.Add(Effect::kWrite, address, size);
  step.Show({.kind = Event::Kind::kCreate,
             .operation = Operation::kCreate,
             .object = address,
             .size = size,
             .site = site});
}

void Vm::DestroyObject(Address address, uint64_t size) {
  if (const Address lock = held_locks.FindIn(address, size)) {
    threads.Fail({Verdict::kMisuse, "destroying a mutex that is locked", lock});
  }
  step.Show({Event::Kind::kDestroy, Operation::kDestroy, address, size});
  memory.Destroy(address, size);
  step.effects.Add(Effect::kWrite, address, size);
  if (!atomics.histories.empty()) atomics.histories.ForgetObjects(address, size);
}

Address Vm::Place(uint64_t size, uint64_t alignment) {
  const Site site = poolproof_frame->site;
  const bool starts_thread = poolproof_program.origins[site] == Origin::kThreadStart;
  const uint64_t size_bit = starts_thread ? 0 : Environment::SizeBit(size);
  Dependencies::Add(dependencies.sizes_allocated_again, heap.freed_sizes() & size_bit);
  if ((rules.environment.reused_sizes & size_bit) != 0) return heap.Reuse(size, alignment, step);

  // An address should depend on the schedule no more than the state does. So threads share a lane
  // where a lock, or the numbering of new threads, already fixes their order.
  const bool in_order = starts_thread || held_locks.AnyHeldBy(threads.self());
  const uint64_t source = uint64_t{site} * kSlotCount + (in_order ? 0 : threads.self());
  return heap.Allocate(size, alignment, source + (uint64_t{rules.environment.seed} << 40));
}

Address Vm::Allocate(uint64_t size, uint64_t alignment) {
  if (size >= kMoreThanAnyMachineHas) return 0;
  const uint64_t limit = std::min(heap_limit_, Heap::kMaxBlockSize);
  const bool fits = size + alignment + heap.allocated_bytes() <= limit;
  const Address block = fits ? Place(size, alignment) : 0;
  if (block == 0) {
    threads.Fail({Verdict::kIncomplete,
                  fmt::format("the program's heap reached its limit of {} MB", (limit + 1) >> 20)});
  }
  step.effects.Add(Effect::kRenew, block, size);
  CreateObject(block, size, poolproof_frame->site);
  return block;
}

void Vm::Free(Address block) {
  if (!Heap::Contains(block) || Heap::StartOf(block) != block || !Heap::BlockAt(block).ever_used) {
    threads.Fail({Verdict::kMisuse, "freeing memory that was not allocated", block,
                  Failure::About::kWholeObject});
  }
  if (!Heap::BlockAt(block).allocated) {
    threads.Fail({Verdict::kUseAfterFree, "freeing a block that is already free", block,
                  Failure::About::kWholeObject});
  }
  DestroyObject(block, Heap::BlockAt(block).size);
  heap.Free(block);
}

void Vm::CheckExists(Effect::Kind kind, Address address, uint64_t size) {
  if (!InArena(address)) {
    if ((kind & Effect::kWrite) != 0) CheckWriteOutsideArena(address);
    CheckReadOutsideArena(address, size);
  } else if (!Memory::Exists(address, size)) {
    FailOnAccess(kind, address, size);
  }
}

void Vm::KeepAlive(Address address, uint64_t size) {
  if (!InArena(address) || !memory.Read(address, size, kKeepAlive)) {
    FailOnAccess(Effect::kAtomicRead, address, size);
  }
}

std::string Vm::ReadString(const char* text) {
  for (const char* end = text;; ++end) {
    Access(Effect::kRead, reinterpret_cast<Address>(end), 1, kKeepAlive);
    if (*end == '\0') return {text, end};
  }
}

void Vm::FailOnAccess(Effect::Kind kind, Address address, uint64_t size) {
  if (address - kStandardInput < kStandardInputSize) {
    threads.Fail({Verdict::kUnsupported, "std::cin"});
  }
  const char* const access = (kind & Effect::kWrite) != 0 ? "writing" : "reading";
  const bool starts_inside = InArena(address) && Memory::Exists(address);
  if (Heap::Contains(address)) {
    const Heap::Block& block = Heap::BlockAt(address);
    if (block.ever_used && !block.allocated) {
      threads.Fail({Verdict::kUseAfterFree, fmt::format("{} freed memory", access), address});
    }
  } else if (address >= kStacksStart && address < kHeapStart && !starts_inside &&
             !Memory::Exists(address - 1)) {
    threads.Fail({Verdict::kUseAfterFree,
                  fmt::format("{} a local variable whose lifetime has ended", access), address});
  }
  threads.Fail(
      {Verdict::kCrash, fmt::format("{} {} bytes outside any object", access, size), address});
}

void Vm::CheckWriteOutsideArena(Address address) {
  threads.Fail({Verdict::kCrash, fmt::format("writing to the invalid address {:#x}", address)});
}

}  // namespace poolproof
