#ifndef POOLPROOF_CHECKER_MACHINE_LEAKS_H_
#define POOLPROOF_CHECKER_MACHINE_LEAKS_H_

#include <vector>

#include "checker/machine/vm.h"

namespace poolproof {

// The blocks that neither a global nor a thread can reach. Call it just after a pause.
std::vector<Address> FindLeaks(Vm& vm);

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_MACHINE_LEAKS_H_
