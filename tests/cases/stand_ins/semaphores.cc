// expect: misuse in PastTheMaximum
// expect: verified in UpToTheMaximum
// expect: misuse in StartsPastTheMaximum
// expect: misuse in ReleasesLessThanNothing
// expect: verified in DestroyedByItsTaker
// expect: misuse in DestroyedUnderAWaiter
// expect: misuse in NeverInitialised
// expect: data-race in CountOrdersNothing
// expect: verified in CountAndFenceOrder
// The limits and lifetimes of semaphores, and what reading one's count orders.

#include <semaphore.h>

#include <atomic>
#include <cassert>
#include <memory>
#include <semaphore>
#include <thread>

#include "parts/scenarios.h"

template <int kMax>
void SubmitTwice() {
  std::counting_semaphore<kMax> work(0);
  const std::jthread worker([&] {
    work.acquire();
    work.acquire();
  });
  work.release();
  work.release();
}

void PastTheMaximum() { SubmitTwice<1>(); }
void UpToTheMaximum() { SubmitTwice<2>(); }
void StartsPastTheMaximum() { const std::binary_semaphore semaphore(2); }
void ReleasesLessThanNothing() { std::binary_semaphore(1).release(-1); }

// A release of several is one operation, so the taker of the first may destroy the semaphore.
void DestroyedByItsTaker() {
  auto* const done = new std::counting_semaphore<>(0);
  const std::jthread worker([done] { done->release(2); });
  done->acquire();
  delete done;
}

sem_t raw;

void DestroyedUnderAWaiter() {
  sem_init(&raw, 0, 0);
  std::thread([] { sem_wait(&raw); }).detach();
  std::this_thread::yield();
  sem_destroy(&raw);
}

void NeverInitialised() { sem_post(&raw); }

template <bool kFences>
void PollTheCount() {
  int data = 0;
  sem_init(&raw, 0, 0);
  const std::jthread writer([&] {
    data = 1;
    sem_post(&raw);
  });
  for (int count = 0; count == 0;) sem_getvalue(&raw, &count);
  if (kFences) std::atomic_thread_fence(std::memory_order_acquire);
  assert(data == 1);
}

void CountOrdersNothing() { PollTheCount<false>(); }
void CountAndFenceOrder() { PollTheCount<true>(); }

int main(int, char** argv) {
  SCENARIO(PastTheMaximum)
  SCENARIO(UpToTheMaximum)
  SCENARIO(StartsPastTheMaximum)
  SCENARIO(ReleasesLessThanNothing)
  SCENARIO(DestroyedByItsTaker)
  SCENARIO(DestroyedUnderAWaiter)
  SCENARIO(NeverInitialised)
  SCENARIO(CountOrdersNothing)
  SCENARIO(CountAndFenceOrder)
  return 1;
}
