// expect: verified with -DBY_TRY=mutex -DTHREADS=5
// expect: assertion with -DBY_TRY=other -DTHREADS=2
// expect: assertion with -DBY_TRY=(tries==0?mutex:other) -DTHREADS=2
// options: --time-limit 60
// A back-off may return something, and is one lock only if that is the same whichever try wins.

#include <cassert>
#include <mutex>
#include <thread>

constexpr int kTries = THREADS > 2 ? 1000 : 4;

struct Shared {
  int count = 0;
  std::mutex mutex;
  std::mutex other;
};

std::mutex& Lock(std::mutex& mutex, [[maybe_unused]] std::mutex& other) {
  for (int tries = 0; tries < kTries; ++tries) {
    if (mutex.try_lock()) return BY_TRY;
    std::this_thread::yield();
  }
  mutex.lock();
  return mutex;
}

int main() {
  Shared shared;
  const std::mutex* first = nullptr;
  std::jthread threads[THREADS];
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      const std::mutex& result = Lock(shared.mutex, shared.other);
      if (shared.count++ == 0) first = &result;
      assert(first == &result);
      shared.mutex.unlock();
    });
  }
}
