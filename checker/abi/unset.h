// How instrumented code and the machine follow the bits that nothing has set.
//
// A value's *shadow* has a 1 for each of its unset bits. Its *source* is the address that they were
// loaded from or, for a variable that never was in memory, the address of that variable's name.

#ifndef POOLPROOF_CHECKER_ABI_UNSET_H_
#define POOLPROOF_CHECKER_ABI_UNSET_H_

#include <cstdint>

#include "checker/abi/layout.h"

namespace poolproof {

// What a value is used for.
enum class Purpose : uint32_t {
  kCopy,    // Its bits may be unset.
  kMember,  // So may these, but they are a member of an object, whose destructor must not have run.
  kBranch,
  kIndex,
  kPointer,
  kDivisor,
  kSize,
  kOperand,
  kArgument,
  kAtomic,
  kPrimitive,
};

// The name of every variable that never was in memory, once its destructor has run.
inline constexpr char kEndedName[] = "~";

// Goes with a result, which has the first of these, or an argument. The receiver clears the shadow
// before any other thread can run, so it is no part of a state, and a set value needs nothing sent.
struct PassedShadow {
  uint64_t shadow[2];
  Address source;
};
inline constexpr uint32_t kPassedShadows = 32;

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_ABI_UNSET_H_
