// expect: data-race
// A promise publishes only what was written before it was set.

#include <cassert>
#include <future>
#include <thread>

int main() {
  std::promise<int> promise;
  std::future<int> future = promise.get_future();
  int extra = 0;
  std::thread worker([&] {
    promise.set_value(1);
    extra = 2;
  });
  const int value = future.get();
  assert(value + extra >= 1);
  worker.join();
}
