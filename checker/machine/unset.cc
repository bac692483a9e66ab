#include "checker/machine/unset.h"

#include <fmt/format.h>

#include <map>
#include <string>
#include <string_view>

#include "checker/abi/hooks.h"
#include "checker/machine/vm.h"

namespace poolproof {
namespace {

constexpr uint64_t kMaxBytesTraced = 256;

std::string_view Dependent(Purpose purpose) {
  switch (purpose) {
    case Purpose::kBranch:
      return "a branch";
    case Purpose::kIndex:
      return "an index";
    case Purpose::kPointer:
      return "an address";
    case Purpose::kDivisor:
      return "a divisor";
    case Purpose::kSize:
      return "a size";
    case Purpose::kOperand:
      return "an operation";
    case Purpose::kAtomic:
      return "an atomic operation";
    case Purpose::kPrimitive:
      return "an operation on a primitive";
    default:
      return "a call";
  }
}

// One load may take in several members, of which only some are unset.
Address FirstUnsetByte(Address source) {
  for (Address byte = source; byte < source + 8 && Memory::Exists(byte); ++byte) {
    if (Memory::Shadow(byte, 1) != 0) return byte;
  }
  return source;
}

// By unset byte of a stack.
std::map<Address, Address> sources;

// The first in the line of copies that is still there.
Address OriginalOf(Address byte) {
  for (size_t steps = sources.size(); steps > 0 && sources.contains(byte); --steps) {
    const Address source = sources[byte];
    if (InArena(source) && (!Memory::Exists(source) || Memory::Shadow(source, 1) == 0)) break;
    byte = source;
  }
  return byte;
}

std::string_view NameAt(Address source) {
  return source == 0 || InArena(source) ? "" : reinterpret_cast<const char*>(source);
}

Failure Explain(Address source, Purpose purpose, bool is_replay) {
  const auto place = [&] { return InArena(source) ? source : 0; };
  if (InArena(source)) source = FirstUnsetByte(source);
  if (InArena(source) ? Memory::HasEnded(source) : NameAt(source) == kEndedName) {
    return {Verdict::kUseAfterFree, "using an object whose destructor has run", place()};
  }
  if (is_replay && NameAt(OriginalOf(source)) != kEndedName) source = OriginalOf(source);
  std::string message = fmt::format("{} depends on an unset value", Dependent(purpose));
  if (!NameAt(source).empty()) message += fmt::format(" ({})", NameAt(source));
  return {Verdict::kUnsetValue, message, place()};
}

}  // namespace

PassedShadow poolproof_passed_shadows[kPassedShadows];

void ClearPassedShadows() { std::ranges::fill(poolproof_passed_shadows, PassedShadow{}); }

void NoteSource(Address address, uint64_t size, Address source) {
  if (address < kStacksStart || address >= kHeapStart) return;
  sources.erase(sources.lower_bound(address), sources.lower_bound(address + size));
  if (source == 0) return;
  for (uint64_t offset = 0; offset < std::min(size, kMaxBytesTraced); ++offset) {
    if (Memory::Shadow(address + offset, 1) == 0) continue;
    sources[address + offset] = InArena(source) ? source + offset : source;
  }
}

void FailOnUnset(Address source, Purpose purpose) {
  Vm& vm = Vm::Get();
  vm.threads.Fail(Explain(source, purpose, vm.step.observer != nullptr));
}

void poolproof_check_set(uint64_t shadow, Address source, Site site, Purpose purpose) {
  if (shadow == 0) return;
  const_cast<Frame*>(poolproof_frame)->site = site;
  FailOnUnset(source, purpose);
}

uint64_t poolproof_check_atomic(Address address, uint32_t size, Site site, Purpose purpose) {
  size = std::min<uint32_t>(size, 8);
  const uint64_t shadow = InArena(address) ? Memory::Shadow(address, size) : 0;
  if (shadow == 0 || !Memory::Exists(address, size)) return 0;
  // Padding may be unset, but no value is all padding.
  const uint64_t first_bits = 0x0101010101010101 >> (64 - 8 * size);
  if (Memory::HasEnded(address) || (purpose == Purpose::kAtomic && (~shadow & first_bits) == 0)) {
    poolproof_check_set(shadow, address, site, purpose);
  }
  return shadow;
}

}  // namespace poolproof
