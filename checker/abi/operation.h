// The kinds of thing that a thread does. The search and the reports both branch on these.

#ifndef POOLPROOF_CHECKER_ABI_OPERATION_H_
#define POOLPROOF_CHECKER_ABI_OPERATION_H_

#include <cstdint>

namespace poolproof {

enum class Operation : uint32_t {
  kInternal,  // Part of another operation, with nothing to tell of its own.

  kRead,
  kWrite,
  kCreate,
  kDestroy,
  kReuseAddress,
  kFindLower,

  kLoad,
  kStore,
  kUpdate,
  kCompareExchange,
  kFailSpuriously,
  kFence,

  kLock,
  kLockShared,
  kUnlock,
  kFindBusy,
  kAcquire,
  kRelease,
  kCount,
  kArrive,
  kPass,
  kBeginOnce,
  kSkipOnce,
  kEndOnce,

  kWait,
  kWake,
  kWakeSpuriously,
  kTimeOut,
  kNotifyOne,
  kNotifyAll,
  kFutexWait,
  kFutexWake,
  kAwaitFuture,
  kMakeReady,

  kAddOwner,
  kTryAddOwner,
  kDropOwner,
  kDropObserver,
  kCountOwners,
  kDropException,

  kReadClock,
  kLeap,
  kLetTimePass,
  kSleep,
  kSleepForEver,

  kSpawn,
  kStart,
  kYield,
  kLoop,
  kSetName,
  kJoin,
  kEnd,
  kCreateKey,
  kDeleteKey,
  kExit,

  kChoose,
  kAwaitOthers,
  kFindOthersBlocked,
};

constexpr bool TakesLock(Operation operation) {
  return operation == Operation::kLock || operation == Operation::kLockShared;
}

// Whether it may change the state at its location. Two that do not commute with each other.
constexpr bool Writes(Operation operation) {
  switch (operation) {
    case Operation::kRead:
    case Operation::kLoad:
    case Operation::kCount:
    case Operation::kCountOwners:
    case Operation::kAwaitFuture:
      return false;
    default:
      return true;
  }
}

}  // namespace poolproof

#endif  // POOLPROOF_CHECKER_ABI_OPERATION_H_
