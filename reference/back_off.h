// LockWithBackOff: takes a mutex that is only ever held briefly.
//
// Guarantees: those of std::mutex::lock.

#ifndef POOLPROOF_REFERENCE_BACK_OFF_H_
#define POOLPROOF_REFERENCE_BACK_OFF_H_

#include <mutex>
#include <thread>

namespace poolproof::internal {

// Sleeping on the mutex costs this thread and the holder a system call each, which takes far longer
// than the hold. It does sleep in the end, since yielding never lets a lower-priority holder run.
inline std::mutex& LockWithBackOff(std::mutex& mutex) {
  constexpr int kTries = 16;
  for (int tries = 0; tries < kTries; ++tries) {
    if (mutex.try_lock()) return mutex;
    std::this_thread::yield();
  }
  mutex.lock();
  return mutex;
}

}  // namespace poolproof::internal

#endif  // POOLPROOF_REFERENCE_BACK_OFF_H_
