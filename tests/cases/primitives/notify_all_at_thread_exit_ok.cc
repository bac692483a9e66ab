// expect: verified
// The lock is released, and the waiter woken, after the thread's thread_local destructors.

#include <cassert>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

std::mutex mutex;
std::condition_variable changed;
bool ready = false;
bool destroyed = false;

struct Local {
  ~Local() { destroyed = true; }
};

int main() {
  std::thread worker([] {
    thread_local Local local;
    std::unique_lock lock(mutex);
    ready = true;
    std::notify_all_at_thread_exit(changed, std::move(lock));
  });
  {
    std::unique_lock lock(mutex);
    changed.wait(lock, [] { return ready; });
    assert(destroyed);
  }
  worker.join();
}
