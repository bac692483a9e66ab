// Fails an execution that depends on bits that nothing has set, or on an object that has ended.

#ifndef POOLPROOF_CHECKER_MACHINE_UNSET_H_
#define POOLPROOF_CHECKER_MACHINE_UNSET_H_

#include <algorithm>
#include <cstdint>

#include "checker/abi/unset.h"
#include "checker/machine/memory.h"

namespace poolproof {

// `source` is as abi/unset.h describes.
[[noreturn]] void FailOnUnset(Address source, Purpose purpose);

// Fails unless every bit is set. The bytes must have been read, so that their state counts.
inline void CheckSet(Address address, uint64_t size, Purpose purpose) {
  if (!InArena(address)) return;
  for (uint64_t done = 0; done < size; done += 8) {
    if (Memory::Shadow(address + done, std::min<uint64_t>(size - done, 8)) != 0) {
      FailOnUnset(address + done, purpose);
    }
  }
}

// For a replay, so that it can name the original in place of a copy on a stack, which may have no
// name. `source` is 0 for a new variable.
void NoteSource(Address address, uint64_t size, Address source);

// A crash can come between sending a shadow and receiving it.
void ClearPassedShadows();

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_UNSET_H_
