#include "checker/machine/library_calls.h"

#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

#include "checker/abi/hooks.h"
#include "checker/machine/vm.h"

namespace poolproof {

void LibraryCalls::Enter(std::span<const Address> arguments) {
  allocating_frame_ = nullptr;
  Call call = {};
  std::vector<Address> pointers(arguments.begin(), arguments.end());
  while (!pointers.empty()) {
    Address start = pointers.back();
    pointers.pop_back();
    if (!InArena(start) || !InArena(start - 1)) continue;
    if (!Memory::Exists(start)) --start;  // It may point just past its object.
    if (!Memory::Exists(start)) continue;
    const auto after = call.objects.upper_bound(start);
    if (after != call.objects.begin() &&
        start - std::prev(after)->first < std::prev(after)->second.size()) {
      continue;
    }
    // Red zones mark where the object begins and ends.
    Address end = start;
    while (Memory::Exists(start - 1)) --start;
    while (Memory::Exists(end)) ++end;

    memory_.Read(start, end - start, kKeepAlive);
    memory_.Write(start, end - start, kKeepAlive);
    call.objects[start].assign(reinterpret_cast<const char*>(start), end - start);
    for (Address word = start; word + 8 <= end; word += 8) {
      pointers.push_back(Memory::LiveValue(word));
    }
  }
  call.allocating_frame = call.objects.empty() ? nullptr : poolproof_frame;
  calls_.push_back(std::move(call));
  allocating_frame_ = calls_.back().allocating_frame;
}

void LibraryCalls::Leave() {
  allocating_frame_ = nullptr;
  for (const auto& [start, before] : calls_.back().objects) {
    if (!Memory::Exists(start)) continue;
    const auto* const after = reinterpret_cast<const char*>(start);
    for (size_t first = 0, end = 0; first < before.size(); first = ++end) {
      while (end < before.size() && before[end] != after[end]) ++end;
      if (end == first) continue;
      step_.effects.Add(Effect::kWrite, start + first, end - first);
      step_.Show({Event::Kind::kWrite, Operation::kWrite, start + first, end - first});
    }
  }
  calls_.pop_back();
  if (active()) allocating_frame_ = calls_.back().allocating_frame;
}

// Sends library code that works on the program's objects to the program's heap.
class LibraryHeap {
 public:
  static void* Allocate(size_t size) {
    if (!Vm::Exists() || AllocatingFrame() == nullptr || AllocatingFrame() != poolproof_frame) {
      return std::malloc(size);
    }
    const Frame* const frame = std::exchange(AllocatingFrame(), nullptr);
    const Address block = Vm::Get().Allocate(size, 1, /*keep_alive=*/true);
    AllocatingFrame() = frame;
    return reinterpret_cast<void*>(block);
  }

  static void Free(void* block) {
    if (!InArena(reinterpret_cast<Address>(block))) return std::free(block);
    const Frame* const frame = std::exchange(AllocatingFrame(), nullptr);
    Vm::Get().Free(reinterpret_cast<Address>(block));
    AllocatingFrame() = frame;
  }

 private:
  static const Frame*& AllocatingFrame() { return Vm::Get().library_calls.allocating_frame_; }
};

}  // namespace poolproof

void* operator new(size_t size) {
  void* const block = poolproof::LibraryHeap::Allocate(size);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void operator delete(void* block) noexcept { poolproof::LibraryHeap::Free(block); }
void operator delete(void* block, size_t /*size*/) noexcept { operator delete(block); }
