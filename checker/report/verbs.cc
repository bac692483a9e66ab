#include "checker/report/verbs.h"

namespace poolproof {

std::string_view VerbOf(Operation operation) {
  switch (operation) {
    case Operation::kInternal:
      return "";
    case Operation::kRead:
      return "read";
    case Operation::kWrite:
      return "write";
    case Operation::kCreate:
      return "create";
    case Operation::kDestroy:
      return "destroy";
    case Operation::kReuseAddress:
      return "reuse the address of";
    case Operation::kFindLower:
      return "find";
    case Operation::kLoad:
      return "load";
    case Operation::kStore:
      return "store";
    case Operation::kUpdate:
      return "update";
    case Operation::kCompareExchange:
      return "compare-exchange";
    case Operation::kFailSpuriously:
      return "compare_exchange_weak fails spuriously";
    case Operation::kFence:
      return "fence";
    case Operation::kLock:
      return "lock";
    case Operation::kLockShared:
      return "lock shared";
    case Operation::kUnlock:
      return "unlock";
    case Operation::kFindBusy:
      return "find it busy";
    case Operation::kAcquire:
      return "acquire";
    case Operation::kRelease:
      return "release";
    case Operation::kCount:
      return "count";
    case Operation::kArrive:
      return "arrive";
    case Operation::kPass:
      return "pass";
    case Operation::kBeginOnce:
      return "begin initialising";
    case Operation::kSkipOnce:
      return "skip initialising";
    case Operation::kEndOnce:
      return "end initialising";
    case Operation::kWait:
      return "wait";
    case Operation::kWake:
      return "wake";
    case Operation::kWakeSpuriously:
      return "wake spuriously";
    case Operation::kTimeOut:
      return "time out";
    case Operation::kNotifyOne:
      return "notify_one";
    case Operation::kNotifyAll:
      return "notify_all";
    case Operation::kFutexWait:
      return "futex wait";
    case Operation::kFutexWake:
      return "futex wake";
    case Operation::kAwaitFuture:
      return "wait for a future";
    case Operation::kMakeReady:
      return "make a future ready";
    case Operation::kAddOwner:
      return "copy a shared_ptr";
    case Operation::kTryAddOwner:
      return "lock a weak_ptr";
    case Operation::kDropOwner:
      return "release a shared_ptr";
    case Operation::kDropObserver:
      return "release a weak_ptr";
    case Operation::kCountOwners:
      return "count the owners";
    case Operation::kDropException:
      return "release an exception";
    case Operation::kReadClock:
      return "read the clock";
    case Operation::kLetTimePass:
      return "time passes";
    case Operation::kLeap:
      return "the clock leaps ahead";
    case Operation::kSleep:
      return "sleep";
    case Operation::kSleepForEver:
      return "sleep for ever";
    case Operation::kSpawn:
      return "start a thread";
    case Operation::kStart:
      return "start";
    case Operation::kYield:
      return "yield";
    case Operation::kLoop:
      return "loop";
    case Operation::kJoin:
      return "join";
    case Operation::kSetName:
      return "name a thread";
    case Operation::kEnd:
      return "end";
    case Operation::kCreateKey:
      return "create a key";
    case Operation::kDeleteKey:
      return "delete a key";
    case Operation::kExit:
      return "exit";
    case Operation::kChoose:
      return "choose";
    case Operation::kAwaitOthers:
      return "wait for the others to block";
    case Operation::kFindOthersBlocked:
      return "the others are blocked";
  }
}

}  // namespace poolproof
