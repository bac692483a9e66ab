// expect: verified
// Only set_value_at_thread_exit publishes what a thread_local destructor writes.

#include <cassert>
#include <future>
#include <thread>

int flushed = 0;

struct Local {
  ~Local() { flushed = 1; }
};

int main() {
  std::promise<void> promise;
  std::future<void> future = promise.get_future();
  std::thread worker([&] {
    thread_local Local local;
    promise.set_value_at_thread_exit();
  });
  future.get();
  assert(flushed == 1);
  worker.join();
}
