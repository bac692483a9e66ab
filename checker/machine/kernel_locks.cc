// Who holds each lock and who waits for what, by which the stand-ins check their preconditions.

#include "checker/machine/kernel_support.h"

namespace poolproof::kernel {
namespace {

// The owner of a lock whose thread has ended. No later thread takes it for its own.
constexpr ThreadId kNobody = kSlotCount + 1;

// The operation of another thread that has not ended, or null.
const Pending* PendingOf(Slot slot) {
  const Threads& threads = Vm::Get().threads;
  return slot == threads.self() || threads[slot].ended ? nullptr : &threads[slot].pending;
}

}  // namespace

void OwnMutex(uint32_t* word, LockRules rules) noexcept {
  Vm& vm = Vm::Get();
  const ThreadId self = vm.threads.self() + 1;
  Poke(word, self);
  vm.held_locks.Add({AddressOf(word), self, Holding::kMutex, rules});
}

void DisownMutex(uint32_t* word) noexcept {
  Vm& vm = Vm::Get();
  Poke(word, 0);
  vm.held_locks.Remove(AddressOf(word), vm.threads.self() + 1);
  Release(word);
}

void BeginHolding(const void* lock, Holding holding, LockRules rules) noexcept {
  if (!ReplaysFormatOne()) Vm::Get().held_locks.Add({AddressOf(lock), Self(), holding, rules});
}

void EndHolding(const void* lock) noexcept { Vm::Get().held_locks.Remove(AddressOf(lock), Self()); }

Holding HoldingOf(const void* lock) noexcept {
  const HeldLocks::Hold* const hold = Vm::Get().held_locks.Find(AddressOf(lock), Self());
  return hold != nullptr ? hold->holding : Holding::kNot;
}

bool IsHeld(const void* lock) noexcept {
  return Vm::Get().held_locks.FindIn(AddressOf(lock), 1) != 0;
}

void AbandonLocks() noexcept {
  Vm& vm = Vm::Get();
  for (HeldLocks::Hold& hold : vm.held_locks.all()) {
    if (hold.owner != Self() || ReplaysFormatOne()) continue;
    if (hold.rules == LockRules::kStandard) {
      vm.threads.Fail({Verdict::kMisuse, "ending a thread that holds a mutex", hold.lock});
    }
    vm.journal.Edit(hold).owner = kNobody;
    if (hold.holding == Holding::kMutex) Poke(reinterpret_cast<uint32_t*>(hold.lock), kNobody);
  }
}

void CheckNobodyRelocks() {
  Vm& vm = Vm::Get();
  for (const HeldLocks::Hold& hold : vm.held_locks.all()) {
    if (hold.rules != LockRules::kStandard || ReplaysFormatOne()) continue;
    const Pending* const pending = PendingOf(hold.owner - 1);
    if (pending != nullptr && pending->need == Need::kResource && pending->object == hold.lock) {
      vm.threads.Fail(
          {Verdict::kMisuse, "a thread is left waiting for a mutex that it holds", hold.lock});
    }
  }
}

uint32_t AwaitedBits(const uint32_t* word) noexcept {
  uint32_t bits = 0;
  for (const Slot slot : Vm::Get().threads.slots()) {
    const Pending* const pending = PendingOf(slot);
    if (pending != nullptr && pending->need == Need::kResource && pending->word == word) {
      bits |= pending->busy_bits;
    }
  }
  return bits;
}

bool HasSleeperWithAnotherLock(const void* channel, const uint32_t* lock) noexcept {
  Vm& vm = Vm::Get();
  for (const Slot slot : vm.threads.slots()) {
    const Pending* const pending = PendingOf(slot);
    if (pending == nullptr || pending->need != Need::kWake ||
        pending->object != AddressOf(channel) || pending->word == lock ||
        pending->word == nullptr) {
      continue;
    }
    if (!vm.threads[slot].woken) return true;
    // It might still be asleep, had its notification not been hastened.
    Watch(channel);
  }
  return false;
}

void Watch(const void* word) noexcept { Vm::Get().lessons.Learn(Polled(word)); }

}  // namespace poolproof::kernel
