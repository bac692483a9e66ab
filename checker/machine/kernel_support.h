// What the files that define abi/kernel.h have in common.

#ifndef POOLPROOF_CHECKER_MACHINE_KERNEL_SUPPORT_H_
#define POOLPROOF_CHECKER_MACHINE_KERNEL_SUPPORT_H_

#include "checker/abi/hooks.h"
#include "checker/abi/kernel.h"
#include "checker/machine/vm.h"

namespace poolproof::kernel {

using Need = Pending::Need;

inline Address AddressOf(const void* pointer) { return reinterpret_cast<Address>(pointer); }
inline Agent SelfAgent() { return ThreadAgent(Vm::Get().threads.self()); }

// A lock that some thread tries without waiting can be seen to be held, even for an instant.
inline Lesson Polled(const void* word) {
  return LessonOn(Topic::kLockIsPolled, Heap::FieldOf(AddressOf(word)));
}

// Locking a standard mutex twice is a misuse even if the program ends without that thread.
void CheckNobodyRelocks();

}  // namespace poolproof::kernel

#endif  // POOLPROOF_CHECKER_MACHINE_KERNEL_SUPPORT_H_
