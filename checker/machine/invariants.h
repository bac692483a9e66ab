// What must hold of the machine between steps. `--config=checked` asserts these.

#ifndef POOLPROOF_CHECKER_MACHINE_INVARIANTS_H_
#define POOLPROOF_CHECKER_MACHINE_INVARIANTS_H_

#include "checker/machine/vm.h"

namespace poolproof {

// The fingerprint that is kept up to date equals the one that the bytes give. Only some calls look.
bool MemoryMatchesFingerprint(const Vm& vm);

// Each paused thread's stack holds the values that went into its fingerprint.
bool StacksMatchRegisters(const Vm& vm);

// After a step of one operation: one that is said not to write has not written its location.
bool KeptToItsKind(const Vm& vm, const Pending& operation);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_INVARIANTS_H_
