// expect: crash in BufferPastASmallStack
// expect: verified in BufferInASmallStack
// expect: crash in RecursionPastASmallStack
// expect: verified in RecursionInASmallStack
// expect: verified in DefaultStackFollowsASmallOne
// expect: incomplete in BufferInALargeStack
// expect: incomplete in RecursionInALargeStack
// expect: crash in BufferPastALargeStack
// expect: verified in LittleOfALargeStack
// expect: misuse in DestroyedAttributes
// expect: assertion in NameTooLong
// expect: assertion in NamesAThreadThatHasEnded
// expect: verified in NamesAThreadThatWaits
// A thread has the stack that it was given, and a name of limited length.

#include <pthread.h>

#include <atomic>
#include <cassert>
#include <thread>

#include "parts/scenarios.h"

constexpr size_t kKilobyte = 1024;
volatile int place = 0;

template <size_t kSize>
void* UseBuffer(void*) {
  volatile char buffer[kSize];
  buffer[place] = 1;
  return nullptr;
}

int Descend(int depth) { return depth == 0 ? place : Descend(depth - 1) + place; }

template <int kDepth>
void* Recurse(void*) {
  place = Descend(kDepth);
  return nullptr;
}

void RunWithStack(size_t size, void* (*work)(void*)) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, size);
  pthread_t thread;
  pthread_create(&thread, &attributes, work, nullptr);
  pthread_attr_destroy(&attributes);
  pthread_join(thread, nullptr);
}

void BufferPastASmallStack() { RunWithStack(64 * kKilobyte, UseBuffer<200 * kKilobyte>); }
void BufferInASmallStack() { RunWithStack(64 * kKilobyte, UseBuffer<40 * kKilobyte>); }
void RecursionPastASmallStack() { RunWithStack(64 * kKilobyte, Recurse<5000>); }
void RecursionInASmallStack() { RunWithStack(64 * kKilobyte, Recurse<500>); }

void DefaultStackFollowsASmallOne() {
  RunWithStack(64 * kKilobyte, Recurse<500>);
  pthread_t thread;
  pthread_create(&thread, nullptr, Recurse<20000>, nullptr);
  pthread_join(thread, nullptr);
}

void BufferInALargeStack() { RunWithStack(32 << 20, UseBuffer<20 << 20>); }
void RecursionInALargeStack() { RunWithStack(256 << 20, Recurse<1'000'000>); }
void BufferPastALargeStack() { RunWithStack(16 << 20, UseBuffer<20 << 20>); }
void LittleOfALargeStack() { RunWithStack(32 << 20, UseBuffer<kKilobyte>); }

void DestroyedAttributes() {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_destroy(&attributes);
  pthread_t thread;
  pthread_create(&thread, &attributes, Recurse<500>, nullptr);
}

void NameTooLong() { assert(pthread_setname_np(pthread_self(), "background-pool-worker-1") == 0); }

template <bool kWaits>
void NameAWorker() {
  std::atomic<bool> named = !kWaits;
  std::jthread worker([&] { named.wait(false); });
  assert(pthread_setname_np(worker.native_handle(), "worker-1") == 0);
  named = true;
  named.notify_one();
}

void NamesAThreadThatHasEnded() { NameAWorker<false>(); }
void NamesAThreadThatWaits() { NameAWorker<true>(); }

int main(int, char** argv) {
  SCENARIO(BufferPastASmallStack)
  SCENARIO(BufferInASmallStack)
  SCENARIO(RecursionPastASmallStack)
  SCENARIO(RecursionInASmallStack)
  SCENARIO(DefaultStackFollowsASmallOne)
  SCENARIO(BufferInALargeStack)
  SCENARIO(RecursionInALargeStack)
  SCENARIO(BufferPastALargeStack)
  SCENARIO(LittleOfALargeStack)
  SCENARIO(DestroyedAttributes)
  SCENARIO(NameTooLong)
  SCENARIO(NamesAThreadThatHasEnded)
  SCENARIO(NamesAThreadThatWaits)
  return 1;
}
