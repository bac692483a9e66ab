#include "checker/machine/bounds.h"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "checker/abi/hooks.h"
#include "checker/abi/kernel.h"
#include "checker/machine/local_places.h"
#include "checker/machine/vm.h"

namespace poolproof {
namespace {

// The linker decides their order.
std::span<const Extent> Constants() {
  static const std::vector<Extent> kSorted = [] {
    std::vector<Extent> all(poolproof_constants, poolproof_constants + poolproof_constant_count);
    std::ranges::sort(all, {}, &Extent::address);
    return all;
  }();
  return kSorted;
}

// The object that has `address` in it, or in the gap after it.
template <typename Object>
const Object* Find(std::span<const Object> objects, Address address, uint64_t gap) {
  const auto next = std::ranges::upper_bound(objects, address, {}, &Object::address);
  if (next == objects.begin()) return nullptr;
  return address - next[-1].address < next[-1].size + gap ? &next[-1] : nullptr;
}

template <typename Object>
bool Leaves(const Object* object, Address address) {
  return object != nullptr && address - object->address >= object->size;
}

bool Leaves(Address base, Address address) {
  if (Heap::Contains(base)) return Heap::StartOf(address) != Heap::StartOf(base);
  if (LocalPlaces::Contains(base)) {
    return LocalPlaces::StartOf(address) != LocalPlaces::StartOf(base);
  }
  if (!InArena(base)) return Leaves(Find(Constants(), base, 1), address);
  if (base < kStacksStart) {
    const std::span globals(poolproof_program.globals, poolproof_program.global_count);
    return Leaves(Find(globals, base, 1), address);
  }
  const std::span own(poolproof_program.thread_locals, poolproof_program.thread_local_count);
  return Leaves(Find(own, base - poolproof_thread_locals, 1), address - poolproof_thread_locals);
}

[[noreturn]] void Fail(Verdict verdict, const char* message, Address object = 0) {
  Vm::Get().threads.Fail({verdict, message, object});
}

template <typename T>
std::optional<T> Glance(Address address) {
  if (!InArena(address) || !Memory::Exists(address, sizeof(T))) return std::nullopt;
  return *reinterpret_cast<const T*>(address);
}

bool StartsBlock(Address address) {
  return Heap::Contains(address) && Heap::StartOf(address) == address;
}

}  // namespace

void CheckReadOutsideArena(Address address, uint64_t size) {
  if (size == 0) return;
  const Extent* const constant = Find(Constants(), address, kGapAfterConstant);
  if (Leaves(constant, address) || Leaves(constant, address + size - 1)) {
    Fail(Verdict::kCrash, "reading past the end of a constant");
  }
  // The program's own read of an invalid address is left out if nothing uses the value.
  (void)*reinterpret_cast<const volatile char*>(address);
}

void poolproof_check_offset(Address base, Address address, Site site) {
  if (!Leaves(base, address)) return;
  const_cast<Frame*>(poolproof_frame)->site = site;
  Fail(Verdict::kCrash, "going outside the object that the pointer came from", base);
}

void poolproof_fail(Verdict verdict, const char* message) { Fail(verdict, message); }

void kernel::MoveEnd(const void* old_end, const void* new_end) noexcept {
  Vm& vm = Vm::Get();
  const auto from = reinterpret_cast<Address>(old_end);
  const auto to = reinterpret_cast<Address>(new_end);
  // The container may be freed or corrupt, which its next access shows.
  if (!Heap::Contains(from) || !Heap::BlockAt(from).allocated ||
      std::max(from, to) - Heap::StartOf(std::min(from, to)) > Heap::BlockAt(from).size) {
    return;
  }
  if (from < to) {
    vm.memory.Reveal(from, to - from, AccessorOf(poolproof_frame->site, poolproof_frame->context));
  } else if (to < from) {
    vm.memory.Hide(to, from - to);
    vm.step.effects.Add(Effect::kWrite, to, from - to);
    vm.step.Show({Event::Kind::kEnd, Operation::kDestroy, to, from - to});
  }
}

// A node is a container's end for all its life or never, so these reads need not count as accesses.

// The end is the only red node that is its parent's parent, or has none.
bool kernel::IsEndOfTree(const void* node) noexcept {
  struct Node {
    uint32_t is_black;
    Address parent;
  };
  const auto self = reinterpret_cast<Address>(node);
  const std::optional<Node> own = Glance<Node>(self);
  if (!own || own->is_black != 0) return false;
  const std::optional<Node> parent = Glance<Node>(own->parent);
  return own->parent == 0 || (parent && parent->parent == self);
}

// The end holds the number of the other nodes, and they are blocks of one size that it is not.
bool kernel::IsEndOfList(const void* node) noexcept {
  struct Node {
    Address next;
    Address previous;
    uint64_t length;
  };
  const auto self = reinterpret_cast<Address>(node);
  const std::optional<Node> own = Glance<Node>(self);
  if (!own || own->next == self) return own.has_value();
  if (!StartsBlock(own->next)) return false;
  const uint64_t size = Heap::BlockAt(own->next).size;
  const auto is_element = [&](Address each) {
    return StartsBlock(each) && Heap::BlockAt(each).size == size;
  };
  if (StartsBlock(self) && (is_element(self) || Heap::BlockAt(self).size < size)) return false;
  uint64_t length = 0;
  Address each = own->next;
  for (; length < own->length && is_element(each); each = Glance<Address>(each).value_or(0)) {
    ++length;
  }
  return each == self && length == own->length;
}

}  // namespace poolproof
