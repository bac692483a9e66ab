#include "checker/machine/unset.h"

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "checker/abi/hooks.h"
#include "checker/machine/vm.h"

namespace poolproof {
namespace {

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

Failure Explain(Address source, Purpose purpose) {
  const Address byte = InArena(source) ? FirstUnsetByte(source) : 0;
  const std::string_view name =
      byte == 0 && source != 0 ? reinterpret_cast<const char*>(source) : "";
  if (byte != 0 ? Memory::HasEnded(byte) : name == kEndedName) {
    return {Verdict::kUseAfterFree, "using an object whose destructor has run", byte};
  }
  std::string message = fmt::format("{} depends on an unset value", Dependent(purpose));
  if (!name.empty()) message += fmt::format(" ({})", name);
  return {Verdict::kUnsetValue, message, byte};
}

}  // namespace

PassedShadow poolproof_passed_shadows[kPassedShadows];

void ClearPassedShadows() { std::ranges::fill(poolproof_passed_shadows, PassedShadow{}); }

void FailOnUnset(Address source, Purpose purpose) {
  Vm::Get().threads.Fail(Explain(source, purpose));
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
