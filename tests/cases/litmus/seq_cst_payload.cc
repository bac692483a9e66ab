// expect: assertion in relaxed
// expect: verified in acquire
// expect: verified in fence
// expect: assertion in counter
// expect: assertion in detached
// expect: verified in try_lock
// A seq_cst load may miss a seq_cst store, unless something puts the store first in their order.
// Seeing a flag without synchronising does not. Each scenario is a trap for `newest-stores`.

#include <atomic>
#include <cassert>
#include <mutex>
#include <string_view>
#include <thread>

std::atomic<int> result{0};
std::atomic<int> done{0};
std::mutex mutex;

void Work() {
  result = 42;
  done = 1;
}

void AwaitDone(std::memory_order order) {
  while (done.load(order) == 0) std::this_thread::yield();
}

void WithCounter() {
  const std::jthread worker([] {
    result = 42;
    done.fetch_add(1, std::memory_order_relaxed);
  });
  if (done.fetch_add(1, std::memory_order_relaxed) == 1) assert(result == 42);
}

// A lock's state is itself seq_cst.
void WithTryLock() {
  const std::jthread worker([] {
    result = 42;
    const std::lock_guard lock(mutex);
    done.store(1, std::memory_order_relaxed);
  });
  const std::unique_lock lock(mutex, std::try_to_lock);
  if (!lock) assert(result == 42);
}

int main(int, char** argv) {
  const std::string_view scenario = argv[1];
  if (scenario == "counter") return WithCounter(), 0;
  if (scenario == "try_lock") return WithTryLock(), 0;
  std::jthread worker(Work);
  if (scenario == "detached") worker.detach();
  AwaitDone(scenario == "acquire" ? std::memory_order_acquire : std::memory_order_relaxed);
  if (scenario == "fence") std::atomic_thread_fence(std::memory_order_acquire);
  assert(result == 42);
}
