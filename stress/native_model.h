// checker/model.h on real threads: Choose is random, and AwaitOthersBlocked asks the kernel. This
// header is what a driver needs besides.

#ifndef POOLPROOF_STRESS_NATIVE_MODEL_H_
#define POOLPROOF_STRESS_NATIVE_MODEL_H_

#include <sys/types.h>

#include <cstdint>
#include <vector>

namespace poolproof::stress {

// Restarts the sequence that Choose draws from.
void Seed(std::uint32_t seed);

// Fails unless Reach was called for each point given to MustReach, then forgets both. Entering a
// function of that name counts only under the checker. Requires that no other thread is in a model.
void CheckReached();

// Sets what Fail calls after printing its message.
void OnFailure(void (*report)());

// The kernel's ids for the other threads of this process.
std::vector<pid_t> OtherThreads();

}  // namespace poolproof::stress

#endif  // POOLPROOF_STRESS_NATIVE_MODEL_H_
