// expect: misuse in TwoMutexesAtOnce
// expect: verified in TwoMutexesInTurn
// expect: misuse in SecondMutexJustBeforeTheNotification
// expect: use-after-free|data-race|misuse in DeletedBeforeTheNotificationAtExit
// expect: verified in DeletedAfterTheJoin
// expect: misuse in NotifiesAtExitWithoutTheLock
// expect: deadlock in WaitsHoldingTwice
// expect: verified in WaitsHoldingOnce
// expect: misuse in DestroysTheMutexOfAWaiter
// expect: assertion in OverfullDeadline
// expect: verified in NormalDeadline
// What a condition variable requires of its waiters, and what it does at a thread's end.

#include <pthread.h>

#include <atomic>
#include <cassert>
#include <cerrno>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>

#include "parts/scenarios.h"

struct Lane {
  std::mutex mutex;
  bool ready = false;
};
Lane lanes[2];
std::condition_variable changed;

void Await(Lane* lane) {
  std::unique_lock lock(lane->mutex);
  changed.wait(lock, [&] { return lane->ready; });
}

void Open(Lane& lane) {
  {
    const std::lock_guard lock(lane.mutex);
    lane.ready = true;
  }
  changed.notify_all();
}

void TwoMutexesAtOnce() {
  const std::jthread first(Await, &lanes[0]);
  const std::jthread second(Await, &lanes[1]);
  for (Lane& lane : lanes) Open(lane);
}

void TwoMutexesInTurn() {
  for (Lane& lane : lanes) {
    const std::jthread waiter(Await, &lane);
    Open(lane);
  }
}

// The second wait can begin only between the opener's unlock and its notification.
void SecondMutexJustBeforeTheNotification() {
  const std::jthread first(Await, &lanes[0]);
  const std::jthread second([] {
    if (const std::lock_guard lock(lanes[0].mutex); !lanes[0].ready) return;
    std::unique_lock lock(lanes[1].mutex);
    changed.wait_for(lock, std::chrono::seconds(1));
  });
  Open(lanes[0]);
}

template <bool kJoinsFirst>
void NotifyAtExit() {
  auto condition = std::make_unique<std::condition_variable>();
  Lane& lane = lanes[0];
  std::jthread worker([&lane, borrowed = condition.get()] {
    std::unique_lock lock(lane.mutex);
    lane.ready = true;
    std::notify_all_at_thread_exit(*borrowed, std::move(lock));
  });
  std::unique_lock lock(lane.mutex);
  condition->wait(lock, [&] { return lane.ready; });
  if (kJoinsFirst) worker.join();
  condition.reset();
}

// The thread unlocks before it notifies.
void DeletedBeforeTheNotificationAtExit() { NotifyAtExit<false>(); }
void DeletedAfterTheJoin() { NotifyAtExit<true>(); }

void NotifiesAtExitWithoutTheLock() {
  std::notify_all_at_thread_exit(changed, std::unique_lock(lanes[0].mutex, std::defer_lock));
}

pthread_cond_t raw_condition = PTHREAD_COND_INITIALIZER;
pthread_mutex_t raw_mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

void WaitHolding(int depth) {
  bool ready = false;
  for (int i = 0; i < depth; ++i) pthread_mutex_lock(&raw_mutex);
  const std::jthread opener([&] {
    pthread_mutex_lock(&raw_mutex);
    ready = true;
    pthread_cond_signal(&raw_condition);
    pthread_mutex_unlock(&raw_mutex);
  });
  while (!ready) pthread_cond_wait(&raw_condition, &raw_mutex);
  for (int i = 0; i < depth; ++i) pthread_mutex_unlock(&raw_mutex);
}

void WaitsHoldingTwice() { WaitHolding(2); }
void WaitsHoldingOnce() { WaitHolding(1); }

void DestroysTheMutexOfAWaiter() {
  static bool waiting = false;
  std::thread([] {
    pthread_mutex_lock(&raw_mutex);
    waiting = true;
    pthread_cond_wait(&raw_condition, &raw_mutex);
    waiting = false;
    pthread_mutex_unlock(&raw_mutex);
  }).detach();
  pthread_mutex_lock(&raw_mutex);
  const bool destroys = waiting;
  pthread_mutex_unlock(&raw_mutex);
  if (destroys) pthread_mutex_destroy(&raw_mutex);
}

template <bool kCarries>
void WaitASecondAndAHalf() {
  timespec deadline;
  clock_gettime(CLOCK_REALTIME, &deadline);
  deadline.tv_nsec += 1'500'000'000;
  if (kCarries) {
    deadline.tv_sec += deadline.tv_nsec / 1'000'000'000;
    deadline.tv_nsec %= 1'000'000'000;
  }
  pthread_mutex_lock(&raw_mutex);
  const int error = pthread_cond_timedwait(&raw_condition, &raw_mutex, &deadline);
  pthread_mutex_unlock(&raw_mutex);
  assert(error == 0 || error == ETIMEDOUT);
}

void OverfullDeadline() { WaitASecondAndAHalf<false>(); }
void NormalDeadline() { WaitASecondAndAHalf<true>(); }

int main(int, char** argv) {
  SCENARIO(TwoMutexesAtOnce)
  SCENARIO(TwoMutexesInTurn)
  SCENARIO(SecondMutexJustBeforeTheNotification)
  SCENARIO(DeletedBeforeTheNotificationAtExit)
  SCENARIO(DeletedAfterTheJoin)
  SCENARIO(NotifiesAtExitWithoutTheLock)
  SCENARIO(WaitsHoldingTwice)
  SCENARIO(WaitsHoldingOnce)
  SCENARIO(DestroysTheMutexOfAWaiter)
  SCENARIO(OverfullDeadline)
  SCENARIO(NormalDeadline)
  return 1;
}
