// expect: assertion in ExitSkipsKeys
// expect: verified in ThreadEndRunsKeys
// expect: assertion in OlderKeyGoesFirst
// expect: verified in NewerKeyGoesLast
// expect: verified in StubbornKeyIsGivenUp
// expect: leak in KeyDeletedBeforeTheEnd
// expect: verified in KeyDeletedAfterTheJoin
// expect: misuse in UsesADeletedKey
// expect: assertion in LastThreadRunsHandlers
// expect: verified in HandlersFollowEveryThread
// expect: assertion in WorkerMayBeLast
// expect: assertion in MainMayBeLast
// expect: misuse in ExitsTwiceAtOnce
// expect: verified in ExitsWhileMainWaits
// expect: crash in SwallowsPthreadExit
// expect: terminate in PthreadExitMeetsNoexcept
// What runs when a thread or the program ends, and what does not.

#include <pthread.h>

#include <atomic>
#include <cassert>
#include <cstdlib>
#include <thread>

#include "parts/scenarios.h"

pthread_key_t key;
bool flushed = false;

void SetFlushingKey() {
  pthread_key_create(&key, [](void*) { flushed = true; });
  pthread_setspecific(key, &flushed);
  std::atexit([] { assert(flushed); });
}

void ExitSkipsKeys() { SetFlushingKey(); }
void ThreadEndRunsKeys() { std::thread(SetFlushingKey).join(); }

template <bool kCacheIsOlder>
void CacheNeedsArena() {
  static pthread_key_t arena;
  static pthread_key_t cache;
  if (!kCacheIsOlder) pthread_key_create(&arena, [](void*) {});
  pthread_key_create(&cache, [](void*) { assert(pthread_getspecific(arena) != nullptr); });
  if (kCacheIsOlder) pthread_key_create(&arena, [](void*) {});
  std::thread([] {
    pthread_setspecific(arena, &arena);
    pthread_setspecific(cache, &cache);
  }).join();
}

void OlderKeyGoesFirst() { CacheNeedsArena<false>(); }
void NewerKeyGoesLast() { CacheNeedsArena<true>(); }

void StubbornKeyIsGivenUp() {
  pthread_key_create(&key, [](void* value) { pthread_setspecific(key, value); });
  std::thread([] { pthread_setspecific(key, &key); }).join();
}

template <bool kJoinsFirst>
void DeleteKey() {
  pthread_key_create(&key, std::free);
  std::atomic<bool> done = false;
  std::jthread worker([&] {
    pthread_setspecific(key, std::malloc(8));
    done = true;
  });
  while (!done) std::this_thread::yield();
  if (kJoinsFirst) worker.join();
  pthread_key_delete(key);
}

void KeyDeletedBeforeTheEnd() { DeleteKey<false>(); }
void KeyDeletedAfterTheJoin() { DeleteKey<true>(); }

void UsesADeletedKey() {
  pthread_key_create(&key, nullptr);
  pthread_key_delete(key);
  pthread_setspecific(key, &key);
}

int done = 0;
thread_local bool is_main = false;

void EndMain(void (*handler)()) {
  is_main = true;
  std::atexit(handler);
  std::thread([] { done = 1; }).detach();
  pthread_exit(nullptr);
}

void LastThreadRunsHandlers() {
  EndMain([] { assert(done == 2); });
}
void HandlersFollowEveryThread() {
  EndMain([] { assert(done == 1); });
}
void WorkerMayBeLast() {
  EndMain([] { assert(is_main); });
}
void MainMayBeLast() {
  EndMain([] { assert(!is_main); });
}

void ExitsTwiceAtOnce() {
  std::thread([] { std::exit(0); }).detach();
}

void ExitsWhileMainWaits() {
  std::thread([] { std::exit(0); }).join();
}

void SwallowsPthreadExit() {
  std::thread([] {
    try {
      pthread_exit(nullptr);
    } catch (...) {
      done = 1;
    }
  }).join();
}

void PthreadExitMeetsNoexcept() {
  std::thread([]() noexcept { pthread_exit(nullptr); }).join();
}

int main(int, char** argv) {
  SCENARIO(ExitSkipsKeys)
  SCENARIO(ThreadEndRunsKeys)
  SCENARIO(OlderKeyGoesFirst)
  SCENARIO(NewerKeyGoesLast)
  SCENARIO(StubbornKeyIsGivenUp)
  SCENARIO(KeyDeletedBeforeTheEnd)
  SCENARIO(KeyDeletedAfterTheJoin)
  SCENARIO(UsesADeletedKey)
  SCENARIO(LastThreadRunsHandlers)
  SCENARIO(HandlersFollowEveryThread)
  SCENARIO(WorkerMayBeLast)
  SCENARIO(MainMayBeLast)
  SCENARIO(ExitsTwiceAtOnce)
  SCENARIO(ExitsWhileMainWaits)
  SCENARIO(SwallowsPthreadExit)
  SCENARIO(PthreadExitMeetsNoexcept)
  return 1;
}
