// expect: misuse in EndsHolding
// expect: verified in EndsAfterUnlocking
// expect: misuse in EndsHoldingRecursive
// expect: misuse in MainReturnsHolding
// expect: verified in ExitsHolding
// expect: verified in EndsHoldingRaw
// expect: misuse in TriesItsOwn
// expect: misuse in TriesItsOwnForATime
// expect: verified in TriesItsOwnRaw
// expect: misuse in RelocksUnnoticed
// expect: misuse in UnlocksRecursiveUnheld
// expect: verified in UnlocksRawRecursiveUnheld
// expect: misuse in InitialisesLocked
// expect: misuse in DestroysTwice
// expect: verified in InitialisesDestroyed
// The standard forbids more of a std::mutex than POSIX does of a pthread mutex.

#include <pthread.h>

#include <cassert>
#include <cerrno>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <thread>

#include "parts/scenarios.h"

std::mutex mutex;
std::recursive_mutex recursive;
pthread_mutex_t raw = PTHREAD_MUTEX_INITIALIZER;

template <bool kUnlocks>
void StopWorker() {
  bool stop = false;
  std::thread worker([&] {
    for (mutex.lock(); !stop; mutex.lock()) mutex.unlock();
    if (kUnlocks) mutex.unlock();
  });
  {
    const std::lock_guard lock(mutex);
    stop = true;
  }
  worker.join();
}

void EndsHolding() { StopWorker<false>(); }
void EndsAfterUnlocking() { StopWorker<true>(); }

void EndsHoldingRecursive() {
  std::thread([] {
    const std::lock_guard lock(recursive);
    recursive.lock();
  }).join();
}

void MainReturnsHolding() { mutex.lock(); }

void ExitsHolding() {
  const std::lock_guard lock(mutex);
  std::exit(0);
}

void EndsHoldingRaw() {
  std::thread([] { pthread_mutex_lock(&raw); }).join();
}

void TriesItsOwn() {
  const std::lock_guard lock(mutex);
  assert(!mutex.try_lock());
}

void TriesItsOwnForATime() {
  std::timed_mutex timed;
  const std::lock_guard lock(timed);
  assert(!timed.try_lock_for(std::chrono::seconds(1)));
}

void TriesItsOwnRaw() {
  pthread_mutex_lock(&raw);
  assert(pthread_mutex_trylock(&raw) == EBUSY);
  pthread_mutex_unlock(&raw);
}

// Nobody waits for the thread, so there is no deadlock to find.
void RelocksUnnoticed() {
  std::thread([] {
    const std::lock_guard lock(mutex);
    const std::lock_guard again(mutex);
  }).detach();
}

void UnlocksRecursiveUnheld() { recursive.unlock(); }

void UnlocksRawRecursiveUnheld() {
  pthread_mutex_t own = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
  assert(pthread_mutex_unlock(&own) == EPERM);
}

void InitialisesLocked() {
  pthread_mutex_lock(&raw);
  pthread_mutex_init(&raw, nullptr);
}

void DestroysTwice() {
  pthread_mutex_destroy(&raw);
  pthread_mutex_destroy(&raw);
}

void InitialisesDestroyed() {
  pthread_mutex_destroy(&raw);
  pthread_mutex_init(&raw, nullptr);
  pthread_mutex_destroy(&raw);
}

int main(int, char** argv) {
  SCENARIO(EndsHolding)
  SCENARIO(EndsAfterUnlocking)
  SCENARIO(EndsHoldingRecursive)
  SCENARIO(MainReturnsHolding)
  SCENARIO(ExitsHolding)
  SCENARIO(EndsHoldingRaw)
  SCENARIO(TriesItsOwn)
  SCENARIO(TriesItsOwnForATime)
  SCENARIO(TriesItsOwnRaw)
  SCENARIO(RelocksUnnoticed)
  SCENARIO(UnlocksRecursiveUnheld)
  SCENARIO(UnlocksRawRecursiveUnheld)
  SCENARIO(InitialisesLocked)
  SCENARIO(DestroysTwice)
  SCENARIO(InitialisesDestroyed)
  return 1;
}
