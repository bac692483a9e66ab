// The counts of shared_ptr and weak_ptr. Unlike the library's atomics, these let other threads run
// only where that can matter, and a count is never stale.

#include <memory>

#include "checker/intercept/intercept.h"

namespace poolproof::intercept {

using Block = std::_Sp_counted_base<__gnu_cxx::_S_atomic>;
using Owner = std::__shared_count<__gnu_cxx::_S_atomic>;

// The header has already specialised some of these members, so they are named as the linker does.
#define POOLPROOF_MEMBER(name) \
  asm("_ZNSt16_Sp_counted_baseILN9__gnu_cxx12_Lock_policyE2EE" name "Ev")
void AddOwner(Block* block) noexcept POOLPROOF_MEMBER("15_M_add_ref_copy");
bool TryAddOwner(Block* block) noexcept POOLPROOF_MEMBER("23_M_add_ref_lock_nothrow");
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

// Returns whether that was the last.
bool Decrement(Block* block, uint32_t* count) {
  Acquire(block);
  const uint32_t left = Peek(count) - 1;
  Poke(count, left);
  Release(block);
  return left == 0;
}

}  // namespace

// The thread holds a reference already, so no other thread's decrement can be the last.
void AddOwner(Block* block) noexcept {
  Change(Operation::kAddOwner, Owners(block));
  Poke(Owners(block), Peek(Owners(block)) + 1);
}

void AddObserver(Block* block) noexcept {
  if (!Uses(Reduction::kPrivateCounts)) Interact(Operation::kAddOwner, block);
  Poke(Observers(block), Peek(Observers(block)) + 1);
}

bool TryAddOwner(Block* block) noexcept {
  Interact(Operation::kTryAddOwner, block);
  if (Peek(Owners(block)) == 0) return false;
  Acquire(block);
  Poke(Owners(block), Peek(Owners(block)) + 1);
  return true;
}

void DropOwner(Block* block) noexcept {
  if (!IsPrivate(block)) Interact(Operation::kDropOwner, block);
  if (!Decrement(block, Owners(block))) return;
  block->_M_dispose();
  DropObserver(block);
}

void DropObserver(Block* block) noexcept {
  if (Peek(Observers(block)) > 1 || !Uses(Reduction::kPrivateCounts))
    Interact(Operation::kDropObserver, block);
  if (Decrement(block, Observers(block))) block->_M_destroy();
}

long CountOwners(const Owner* owner) noexcept {
  Block* const block = owner->_M_pi;
  if (block == nullptr) return 0;
  Take(Operation::kCountOwners, Owners(block), 0, kNoWait);
  return Peek(Owners(block));
}

long CountOwnersWeakly(const Owner* same_layout) noexcept { return CountOwners(same_layout); }

bool IsOnlyOwner(const Owner* owner) noexcept {
  if (owner->_M_pi == nullptr) return false;
  if (!IsPrivate(owner->_M_pi)) Interact(Operation::kCountOwners, owner->_M_pi);
  return Peek(Owners(owner->_M_pi)) == 1;
}

}  // namespace poolproof::intercept
