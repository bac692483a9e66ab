// expect: verified in MoreThreadsThanTheCount
// expect: deadlock in OneLeftOver
// expect: misuse in NeverInitialised
// expect: misuse in UsedAfterDestruction
// expect: verified in DestroyedAndFreedOnLeaving
// expect: use-after-free|data-race in FreedOnLeaving
// expect: data-race in SharesWithinARound
// expect: verified in SharesAcrossRounds
// expect: misuse in LatchGoesBelowZero
// expect: verified in LatchReachesZero
// expect: misuse in LatchStartsBelowZero
// expect: misuse in TooManyArrive
// expect: misuse in ArrivesAfterAllDropped
// expect: misuse in WaitsWithAnOldToken
// expect: verified in OneDropsOut
// The counts and lifetimes of barriers and latches.

#include <pthread.h>

#include <barrier>
#include <cassert>
#include <latch>
#include <memory>
#include <thread>

#include "parts/scenarios.h"

pthread_barrier_t gate;
void Meet() { pthread_barrier_wait(&gate); }

void MoreThreadsThanTheCount() {
  pthread_barrier_init(&gate, nullptr, 2);
  const std::jthread others[] = {std::jthread(Meet), std::jthread(Meet), std::jthread(Meet)};
  Meet();
}

void OneLeftOver() {
  pthread_barrier_init(&gate, nullptr, 2);
  const std::jthread others[] = {std::jthread(Meet), std::jthread(Meet)};
  Meet();
}

void NeverInitialised() {
  const std::jthread other(Meet);
  Meet();
}

void UsedAfterDestruction() {
  pthread_barrier_init(&gate, nullptr, 1);
  pthread_barrier_destroy(&gate);
  Meet();
}

template <bool kDestroys>
void FreeOnLeaving() {
  auto barrier = std::make_unique<pthread_barrier_t>();
  pthread_barrier_init(barrier.get(), nullptr, 2);
  const std::jthread other(pthread_barrier_wait, barrier.get());
  pthread_barrier_wait(barrier.get());
  if (kDestroys) pthread_barrier_destroy(barrier.get());
  barrier.reset();
}

// Destruction waits for those who have yet to leave.
void DestroyedAndFreedOnLeaving() { FreeOnLeaving<true>(); }
void FreedOnLeaving() { FreeOnLeaving<false>(); }

void WriteThenRead(int rounds_between) {
  int value = 0;
  pthread_barrier_init(&gate, nullptr, 2);
  const auto work = [&](bool writes) {
    for (int round = 0; round < 3; ++round) {
      Meet();
      if (writes && round == 0) value = 1;
      if (!writes && round == rounds_between) assert(value < 2);
    }
  };
  const std::jthread writer(work, true);
  work(false);
}

void SharesWithinARound() { WriteThenRead(0); }
void SharesAcrossRounds() { WriteThenRead(1); }

void CountDownTwice(int count) {
  std::latch latch(count);
  const std::jthread other([&] { latch.count_down(); });
  latch.count_down();
}

void LatchGoesBelowZero() { CountDownTwice(1); }
void LatchReachesZero() { CountDownTwice(2); }
void LatchStartsBelowZero() { const std::latch latch(-1); }

void TooManyArrive() {
  std::barrier barrier(2);
  (void)barrier.arrive(3);
}

void ArrivesAfterAllDropped() {
  std::barrier barrier(1);
  barrier.arrive_and_drop();
  barrier.arrive_and_wait();
}

void WaitsWithAnOldToken() {
  std::barrier barrier(1);
  auto token = barrier.arrive();
  barrier.arrive_and_wait();
  barrier.wait(std::move(token));
}

void OneDropsOut() {
  std::barrier barrier(2);
  const std::jthread other([&] {
    barrier.arrive_and_wait();
    barrier.arrive_and_drop();
  });
  for (int phase = 0; phase < 3; ++phase) barrier.arrive_and_wait();
}

int main(int, char** argv) {
  SCENARIO(MoreThreadsThanTheCount)
  SCENARIO(OneLeftOver)
  SCENARIO(NeverInitialised)
  SCENARIO(UsedAfterDestruction)
  SCENARIO(DestroyedAndFreedOnLeaving)
  SCENARIO(FreedOnLeaving)
  SCENARIO(SharesWithinARound)
  SCENARIO(SharesAcrossRounds)
  SCENARIO(LatchGoesBelowZero)
  SCENARIO(LatchReachesZero)
  SCENARIO(LatchStartsBelowZero)
  SCENARIO(TooManyArrive)
  SCENARIO(ArrivesAfterAllDropped)
  SCENARIO(WaitsWithAnOldToken)
  SCENARIO(OneDropsOut)
  return 1;
}
