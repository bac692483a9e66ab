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

void poolproof_check_atomic(Address address, uint32_t size, Site site, Purpose purpose) {
  if (!InArena(address)) return;
  // Padding may be unset, but no value is all padding.
  for (Address byte = address; byte < address + size; ++byte) {
    if (Memory::Shadow(byte, 1) == 0 || !Memory::Exists(byte)) return;
  }
  if (purpose == Purpose::kAtomic || Memory::HasEnded(address)) {
    poolproof_check_set(1, address, site, purpose);
  }
}

}  // namespace poolproof
