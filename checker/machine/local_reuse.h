// A real stack uses an address again at once, while LocalPlaces avoids one that is remembered. So
// a program that could tell is searched again, with each variable in the first place that is free.

#ifndef POOLPROOF_CHECKER_MACHINE_LOCAL_REUSE_H_
#define POOLPROOF_CHECKER_MACHINE_LOCAL_REUSE_H_

#include <cstdint>

#include "checker/abi/layout.h"
#include "checker/abi/rules.h"

namespace poolproof {

// In Environment::reused_sizes, locals count as blocks of one rare size.
inline constexpr uint64_t kSizeOfLocals = Environment::SizeBit(255);

// These do nothing for an address that is not a local's.
void NoteComparedLocals(Address left, Address right);
void NoteLocalAsNumber(Address address);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_LOCAL_REUSE_H_
