// Mutexes, reader-writer locks and condition variables.

#include <pthread.h>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <shared_mutex>
#include <thread>

#include "tests/native/programs/observe.h"

namespace {

constexpr timespec kPast = {1, 0};
constexpr timespec kBeforeTheEpoch = {-1, 0};
constexpr timespec kOverfull = {1, 1'000'000'000};
constexpr timespec kNegative = {1, -1};

void InAnotherThread(auto work) { std::thread(work).join(); }

void MutexAttributes() {
  pthread_mutexattr_t attributes;
  int value = -1;
  OBSERVE(pthread_mutexattr_init(&attributes));
  OBSERVE(pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE));
  OBSERVE(pthread_mutexattr_settype(&attributes, 4));
  OBSERVE(pthread_mutexattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED));
  OBSERVE(pthread_mutexattr_setpshared(&attributes, 2));
  OBSERVE(pthread_mutexattr_gettype(&attributes, &value) + value);
  OBSERVE(pthread_mutexattr_getpshared(&attributes, &value) + value);
  pthread_mutex_t mutex;
  OBSERVE(pthread_mutex_init(&mutex, &attributes));
  OBSERVE(pthread_mutexattr_destroy(&attributes));
  OBSERVE(pthread_mutex_lock(&mutex) + pthread_mutex_trylock(&mutex));
  OBSERVE(pthread_mutex_unlock(&mutex) + pthread_mutex_unlock(&mutex));
  OBSERVE(pthread_mutex_destroy(&mutex));
}

void Contend(pthread_mutex_t* mutex) {
  OBSERVE(pthread_mutex_trylock(mutex));
  OBSERVE(pthread_mutex_timedlock(mutex, &kPast));
  OBSERVE(pthread_mutex_timedlock(mutex, &kBeforeTheEpoch));
  OBSERVE(pthread_mutex_timedlock(mutex, &kOverfull));
  OBSERVE(pthread_mutex_clocklock(mutex, CLOCK_MONOTONIC, &kNegative));
}

void PlainMutex() {
  pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  OBSERVE(pthread_mutex_clocklock(&mutex, CLOCK_BOOTTIME, &kPast));
  OBSERVE(pthread_mutex_timedlock(&mutex, &kOverfull));
  Contend(&mutex);
  InAnotherThread([&] { Contend(&mutex); });
  OBSERVE(pthread_mutex_unlock(&mutex));
}

void ErrorCheckingMutex() {
  pthread_mutex_t mutex = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
  OBSERVE(pthread_mutex_unlock(&mutex));
  OBSERVE(pthread_mutex_lock(&mutex));
  OBSERVE(pthread_mutex_lock(&mutex));
  Contend(&mutex);
  InAnotherThread([&] { OBSERVE(pthread_mutex_unlock(&mutex)); });
  OBSERVE(pthread_mutex_unlock(&mutex));
}

void RecursiveMutex() {
  pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
  OBSERVE(pthread_mutex_lock(&mutex));
  InAnotherThread([&] { OBSERVE(pthread_mutex_unlock(&mutex)); });
  Contend(&mutex);
  for (int i = 0; i < 7; ++i) OBSERVE(pthread_mutex_unlock(&mutex));
}

void AbandonedMutex() {
  static pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
  for (int i = 0; i < 2; ++i) InAnotherThread([] { OBSERVE(pthread_mutex_trylock(&mutex)); });
}

void SpinLock() {
  pthread_spinlock_t lock;
  OBSERVE(pthread_spin_init(&lock, PTHREAD_PROCESS_PRIVATE));
  OBSERVE(pthread_spin_trylock(&lock));
  OBSERVE(pthread_spin_trylock(&lock));
  OBSERVE(pthread_spin_unlock(&lock));
  OBSERVE(pthread_spin_destroy(&lock));
}

void ConditionErrors() {
  pthread_condattr_t attributes;
  clockid_t clock = -1;
  OBSERVE(pthread_condattr_init(&attributes));
  OBSERVE(pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC));
  OBSERVE(pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC_RAW));
  OBSERVE(pthread_condattr_getclock(&attributes, &clock) + clock);
  pthread_cond_t condition;
  OBSERVE(pthread_cond_init(&condition, &attributes));
  pthread_mutex_t mutex = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
  OBSERVE(pthread_cond_wait(&condition, &mutex));
  pthread_mutex_lock(&mutex);
  OBSERVE(pthread_cond_timedwait(&condition, &mutex, &kPast));
  OBSERVE(pthread_cond_timedwait(&condition, &mutex, &kBeforeTheEpoch));
  OBSERVE(pthread_cond_timedwait(&condition, &mutex, &kOverfull));
  OBSERVE(pthread_cond_clockwait(&condition, &mutex, CLOCK_MONOTONIC, &kNegative));
  OBSERVE(pthread_cond_clockwait(&condition, &mutex, CLOCK_BOOTTIME, &kPast));
  OBSERVE(pthread_mutex_unlock(&mutex));
  OBSERVE(pthread_cond_destroy(&condition));
}

void WaitKeepsAMutexHeldTwice() {
  pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
  pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
  pthread_mutex_lock(&mutex);
  pthread_mutex_lock(&mutex);
  int tried = 0;
  std::thread other([&] { tried = pthread_mutex_trylock(&mutex); });
  const int waited = pthread_cond_timedwait(&condition, &mutex, &kPast);
  other.join();
  OBSERVE(waited);
  OBSERVE(tried);
  for (int i = 0; i < 3; ++i) OBSERVE(pthread_mutex_unlock(&mutex));
}

void Contend(pthread_rwlock_t* lock) {
  OBSERVE(pthread_rwlock_trywrlock(lock));
  OBSERVE(pthread_rwlock_timedwrlock(lock, &kPast));
  const int tried = pthread_rwlock_tryrdlock(lock);
  OBSERVE(tried == 0 ? pthread_rwlock_unlock(lock) : tried);
  const int timed = pthread_rwlock_timedrdlock(lock, &kPast);
  OBSERVE(timed == 0 ? pthread_rwlock_unlock(lock) : timed);
}

void Exercise(pthread_rwlock_t* lock) {
  OBSERVE(pthread_rwlock_timedrdlock(lock, &kOverfull));
  OBSERVE(pthread_rwlock_clockwrlock(lock, CLOCK_BOOTTIME, &kPast));
  OBSERVE(pthread_rwlock_wrlock(lock));
  OBSERVE(pthread_rwlock_wrlock(lock));
  OBSERVE(pthread_rwlock_rdlock(lock));
  Contend(lock);
  InAnotherThread([&] { Contend(lock); });
  OBSERVE(pthread_rwlock_unlock(lock));
  OBSERVE(pthread_rwlock_rdlock(lock));
  Contend(lock);
  InAnotherThread([&] { Contend(lock); });
  OBSERVE(pthread_rwlock_unlock(lock));
  OBSERVE(pthread_rwlock_destroy(lock));
}

void ReaderWriterLock() {
  pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
  Exercise(&lock);
}

void LockThatPrefersWriters() {
  pthread_rwlockattr_t attributes;
  int kind = -1;
  OBSERVE(pthread_rwlockattr_init(&attributes));
  OBSERVE(pthread_rwlockattr_setkind_np(&attributes, PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP));
  OBSERVE(pthread_rwlockattr_setkind_np(&attributes, 3));
  OBSERVE(pthread_rwlockattr_getkind_np(&attributes, &kind) + kind);
  pthread_rwlock_t lock;
  OBSERVE(pthread_rwlock_init(&lock, &attributes));
  OBSERVE(pthread_rwlockattr_destroy(&attributes));
  Exercise(&lock);
}

void StandardLocks() {
  constexpr std::chrono::milliseconds kMoment(1);
  std::recursive_timed_mutex recursive;
  std::shared_timed_mutex shared;
  const std::lock_guard outer(recursive);
  const std::shared_lock reading(shared);
  OBSERVE(std::unique_lock(recursive, kMoment).owns_lock());
  InAnotherThread([&] {
    OBSERVE(recursive.try_lock_for(kMoment));
    OBSERVE(shared.try_lock_for(kMoment));
    OBSERVE(std::shared_lock(shared, kMoment).owns_lock());
  });
  std::mutex mutex;
  std::condition_variable condition;
  std::unique_lock lock(mutex);
  OBSERVE(condition.wait_for(lock, kMoment, [] { return false; }));
  OBSERVE(condition.wait_until(lock, std::chrono::steady_clock::time_point::min(),
                               [] { return false; }));
}

}  // namespace

int main(int, char** arguments) {
  RunScenario(arguments, {SCENARIO(MutexAttributes), SCENARIO(PlainMutex),
                          SCENARIO(ErrorCheckingMutex), SCENARIO(RecursiveMutex),
                          SCENARIO(AbandonedMutex), SCENARIO(SpinLock), SCENARIO(ConditionErrors),
                          SCENARIO(WaitKeepsAMutexHeldTwice), SCENARIO(ReaderWriterLock),
                          SCENARIO(LockThatPrefersWriters), SCENARIO(StandardLocks)});
}
