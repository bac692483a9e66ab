// Finds accesses that leave their object without touching a gap in the arena.

#ifndef POOLPROOF_CHECKER_MACHINE_BOUNDS_H_
#define POOLPROOF_CHECKER_MACHINE_BOUNDS_H_

#include <cstdint>

#include "checker/abi/layout.h"

namespace poolproof {

// Fails if the address is invalid, or the read runs off the end of one of the program's constants.
void CheckReadOutsideArena(Address address, uint64_t size);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_BOUNDS_H_
