// The counts of shared_ptr and weak_ptr. Unlike the library's atomics, these let other threads run
// only where that can matter.

#include <memory>
#include <utility>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {

using Block = std::_Sp_counted_base<__gnu_cxx::_S_atomic>;
using Owner = std::__shared_count<__gnu_cxx::_S_atomic>;

// The header has already specialised some of these members, so they are named as the linker does.
#define POOLPROOF_MEMBER(name) \
  asm("_ZNSt16_Sp_counted_baseILN9__gnu_cxx12_Lock_policyE2EE" name "Ev")
void AddOwner(Block* block) noexcept POOLPROOF_MEMBER("15_M_add_ref_copy");
bool TryAddOwner(Block* block) noexcept POOLPROOF_MEMBER("23_M_add_ref_lock_nothrow");
void TryToOwn(Owner* owner, const Owner* observer) noexcept
    asm("_ZNSt14__shared_countILN9__gnu_cxx12_Lock_policyE2EEC2ERKSt12__weak_countILS1_"
        "2EESt9nothrow_t");
void DropOwner(Block* block) noexcept POOLPROOF_MEMBER("10_M_release");
void AddObserver(Block* block) noexcept POOLPROOF_MEMBER("15_M_weak_add_ref");
void DropObserver(Block* block) noexcept POOLPROOF_MEMBER("15_M_weak_release");
long CountOwners(const Owner* owner) noexcept
    asm("_ZNKSt14__shared_countILN9__gnu_cxx12_Lock_policyE2EE16_M_get_use_countEv");
long CountOwnersWeakly(const Owner* same_layout) noexcept
    asm("_ZNKSt12__weak_countILN9__gnu_cxx12_Lock_policyE2EE16_M_get_use_countEv");
bool IsOnlyOwner(const Owner* owner) noexcept
    asm("_ZNKSt14__shared_countILN9__gnu_cxx12_Lock_policyE2EE9_M_uniqueEv");

namespace {

uint32_t* Owners(Block* block) { return StateIn<uint32_t>(&block->_M_use_count); }

// The weak_ptrs, and one more for all the owners together.
uint32_t* Observers(Block* block) { return StateIn<uint32_t>(&block->_M_weak_count); }

bool IsPrivate(Block* block) {
  return Peek(Owners(block)) <= 1 && Peek(Observers(block)) == 1 && Uses(Reduction::kPrivateCounts);
}

// weak_ptr::lock asks for the count next, only to learn whether it got a reference.
constinit thread_local bool has_just_locked = false;

}  // namespace

// The thread holds a reference already, so no other thread's decrement can be the last.
void AddOwner(Block* block) noexcept {
  Change(Operation::kAddOwner, Owners(block));
  AddToCount(Owners(block), +1, MemoryOrder::kRelaxed);
}

void AddObserver(Block* block) noexcept {
  if (!Uses(Reduction::kPrivateCounts)) Interact(Operation::kAddOwner, block);
  Poke(Observers(block), Peek(Observers(block)) + 1);
}

bool TryAddOwner(Block* block) noexcept {
  Interact(Operation::kTryAddOwner, block);
  if (Peek(Owners(block)) == 0) return false;
  AddToCount(Owners(block), +1, MemoryOrder::kAcquire);
  return true;
}

void TryToOwn(Owner* owner, const Owner* observer) noexcept {
  Block* const block = observer->_M_pi;
  has_just_locked = block != nullptr && TryAddOwner(block);
  owner->_M_pi = has_just_locked ? block : nullptr;
}

void DropOwner(Block* block) noexcept {
  if (!IsPrivate(block)) Interact(Operation::kDropOwner, block);
  if (AddToCount(Owners(block), -1, MemoryOrder::kAcquireRelease) > 0) return;
  block->_M_dispose();
  DropObserver(block);
}

void DropObserver(Block* block) noexcept {
  if (Peek(Observers(block)) > 1 || !Uses(Reduction::kPrivateCounts))
    Interact(Operation::kDropObserver, block);
  const uint32_t left = Peek(Observers(block)) - 1;
  Acquire(Observers(block));
  Poke(Observers(block), left);
  Release(Observers(block));
  if (left == 0) block->_M_destroy();
}

long CountOwners(const Owner* owner) noexcept {
  Block* const block = owner->_M_pi;
  if (block == nullptr) return 0;
  if (std::exchange(has_just_locked, false) && !ReplaysFormatOne()) return 1;
  return ReadCount(Operation::kCountOwners, Owners(block));
}

long CountOwnersWeakly(const Owner* same_layout) noexcept { return CountOwners(same_layout); }

bool IsOnlyOwner(const Owner* owner) noexcept {
  if (owner->_M_pi == nullptr) return false;
  if (!IsPrivate(owner->_M_pi)) Interact(Operation::kCountOwners, owner->_M_pi);
  return Peek(Owners(owner->_M_pi)) == 1;
}

extern "C" bool poolproof_is_unique(const void* opaque) noexcept {
  const auto* const owner = static_cast<const Owner*>(opaque);
  return ReplaysFormatOne() ? IsOnlyOwner(owner) : CountOwners(owner) == 1;
}

}  // namespace poolproof::intercept
