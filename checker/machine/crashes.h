#ifndef POOLPROOF_CHECKER_MACHINE_CRASHES_H_
#define POOLPROOF_CHECKER_MACHINE_CRASHES_H_

namespace poolproof {

// Turns a fault in the program into a failed step. A fault in the checker still kills the process.
void CatchCrashes();

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_CRASHES_H_
