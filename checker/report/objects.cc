#include "checker/report/objects.h"

#include <algorithm>
#include <utility>

namespace poolproof {
namespace {

constexpr size_t kMaxPointersKept = 16;

}  // namespace

void Objects::Create(Object object) {
  if (object.allocation) {
    object.number =
        ++block_counts_[object.type != nullptr ? object.type->name : std::string_view()];
  }
  latest_.erase(latest_.upper_bound(object.address),
                latest_.lower_bound(object.address + std::max<uint64_t>(object.size, 1)));
  // A variable in a long loop must not take more room at each turn.
  Object*& entry = latest_[object.address];
  if (entry == nullptr || entry->mentioned) entry = &all_.emplace_back();
  *entry = std::move(object);
}

Object* Objects::Find(Address address) {
  const auto after = latest_.upper_bound(address);
  if (after == latest_.begin()) return nullptr;
  Object* const object = std::prev(after)->second;
  return address - object->address < std::max<uint64_t>(object->size, 1) ? object : nullptr;
}

Place Objects::PlaceOf(Address address) {
  Object* const object = Find(address);
  if (object == nullptr) return {};
  object->mentioned = true;
  return {object, address - object->address};
}

void Objects::NotePointer(Address holder, Address target) {
  Object* const block = Find(target);
  if (block == nullptr || !block->allocation) return;
  block->mentioned = true;
  const Object::Pointer pointer = {PlaceOf(holder), target - block->address};
  if (pointer.holder.object == nullptr) return;
  if (first_targets_.try_emplace(pointer.holder, block).first->second != block) {
    changeable_.insert(pointer.holder);
  }
  // Temporaries come and go in great numbers, and give no name.
  const bool may_name = pointer.holder.object->allocation || !pointer.holder.object->name.empty();
  if (may_name && block->pointers.size() < kMaxPointersKept &&
      !std::ranges::contains(block->pointers, pointer)) {
    block->pointers.push_back(pointer);
  }
}

}  // namespace poolproof
