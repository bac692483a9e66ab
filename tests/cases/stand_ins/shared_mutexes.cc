// expect: misuse in ReadsTwice
// expect: misuse in TriesToUpgrade
// expect: misuse in ReleasesAnothersHold
// expect: misuse in UnlocksAReadAsAWrite
// expect: misuse in UnlocksAWriteAsARead
// expect: misuse in EndsReading
// expect: misuse in DestroysWhileReading
// expect: verified in ReadsAndWritesInTurn
// expect: verified in RawReadsTwice
// expect: deadlock in ReadsTwiceBehindAWriter
// expect: verified in ReadsOnceBehindAWriter
// expect: misuse in RawReleasesAnothersHold
// expect: misuse in RawLocksDestroyed
// Who may take and release a reader-writer lock, and whom each kind lets in first.

#include <pthread.h>

#include <cassert>
#include <mutex>
#include <shared_mutex>
#include <thread>

#include "parts/scenarios.h"

std::shared_mutex mutex;

void ReadsTwice() {
  const std::shared_lock lock(mutex);
  const std::shared_lock again(mutex);
}

void TriesToUpgrade() {
  std::shared_timed_mutex timed;
  const std::shared_lock lock(timed);
  assert(!timed.try_lock_for(std::chrono::seconds(1)));
}

void ReleasesAnothersHold() {
  std::shared_lock lock(mutex);
  std::thread([held = std::move(lock)] {}).join();
}

void UnlocksAReadAsAWrite() {
  mutex.lock_shared();
  mutex.unlock();
}

void UnlocksAWriteAsARead() {
  mutex.lock();
  mutex.unlock_shared();
}

void EndsReading() {
  std::shared_mutex local;
  std::thread([&] { local.lock_shared(); }).join();
}

void DestroysWhileReading() {
  std::shared_mutex local;
  local.lock_shared();
}

void ReadsAndWritesInTurn() {
  int value = 0;
  const auto work = [&] {
    if (const std::shared_lock lock(mutex); value > 1) return;
    const std::lock_guard lock(mutex);
    ++value;
  };
  const std::jthread other(work);
  work();
}

void ReadWhileAWriterComes(pthread_rwlock_t lock, int depth) {
  const std::jthread writer([&] {
    pthread_rwlock_wrlock(&lock);
    pthread_rwlock_unlock(&lock);
  });
  for (int i = 0; i < depth; ++i) pthread_rwlock_rdlock(&lock);
  for (int i = 0; i < depth; ++i) pthread_rwlock_unlock(&lock);
}

void RawReadsTwice() { ReadWhileAWriterComes(PTHREAD_RWLOCK_INITIALIZER, 2); }

void ReadsTwiceBehindAWriter() {
  ReadWhileAWriterComes(PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP, 2);
}

void ReadsOnceBehindAWriter() {
  ReadWhileAWriterComes(PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP, 1);
}

pthread_rwlock_t raw = PTHREAD_RWLOCK_INITIALIZER;

void RawReleasesAnothersHold() {
  pthread_rwlock_rdlock(&raw);
  std::thread([] { pthread_rwlock_unlock(&raw); }).join();
}

void RawLocksDestroyed() {
  pthread_rwlock_destroy(&raw);
  pthread_rwlock_rdlock(&raw);
}

int main(int, char** argv) {
  SCENARIO(ReadsTwice)
  SCENARIO(TriesToUpgrade)
  SCENARIO(ReleasesAnothersHold)
  SCENARIO(UnlocksAReadAsAWrite)
  SCENARIO(UnlocksAWriteAsARead)
  SCENARIO(EndsReading)
  SCENARIO(DestroysWhileReading)
  SCENARIO(ReadsAndWritesInTurn)
  SCENARIO(RawReadsTwice)
  SCENARIO(ReadsTwiceBehindAWriter)
  SCENARIO(ReadsOnceBehindAWriter)
  SCENARIO(RawReleasesAnothersHold)
  SCENARIO(RawLocksDestroyed)
  return 1;
}
