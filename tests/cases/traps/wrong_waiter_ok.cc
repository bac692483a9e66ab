// expect: verified
// Two waiters with different conditions share a condition variable, and all are notified. The one
// whose turn it is waited first.

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

std::mutex mutex;
std::condition_variable changed;
std::atomic<int> waiting{0};
int turn = 0;

void Await(int id) {
  std::unique_lock lock(mutex);
  ++waiting;
  changed.wait(lock, [id] { return turn == id; });
  ++turn;
  changed.notify_all();
}

int main() {
  std::thread first(Await, 1);
  while (waiting != 1) std::this_thread::yield();
  std::thread second(Await, 2);
  while (waiting != 2) std::this_thread::yield();
  {
    const std::lock_guard lock(mutex);
    turn = 1;
    changed.notify_all();
  }
  first.join();
  second.join();
}
