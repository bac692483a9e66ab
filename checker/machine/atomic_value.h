// An atomic's value, whatever its size. One too large for an integer is known by its fingerprint.

#ifndef POOLPROOF_CHECKER_MACHINE_ATOMIC_VALUE_H_
#define POOLPROOF_CHECKER_MACHINE_ATOMIC_VALUE_H_

#include <cstdint>

#include "checker/abi/hooks.h"
#include "checker/abi/layout.h"

namespace poolproof {

// An atomic whose bytes exist and are alive.
struct Atomic {
  Address address;
  uint32_t size;
  bool is_internal = false;  // A trace tells of the primitive that it is part of instead.
};

// These tell the machine nothing of the access.
AtomicValue ValueAt(Address address, uint32_t size);
void PutValue(Address address, uint32_t size, AtomicValue value);

bool HoldsPointerInto(AtomicValue value, uint32_t size, Address start, uint64_t length);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_ATOMIC_VALUE_H_
