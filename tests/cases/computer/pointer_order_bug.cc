// expect: deadlock
// Steal locks by address and Drain by index. They disagree when queue 1 lies below queue 0, as it
// does with glibc after a restart.

#include <chrono>
#include <memory>
#include <mutex>
#include <thread>

struct Queue {
  std::mutex m;
};

void LockBoth(Queue* first, Queue* second) {
  std::lock_guard a(first->m);
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  std::lock_guard b(second->m);
}

int main() {
  Queue* q[2];
  for (int run = 0; run < 2; ++run) {
    for (Queue*& each : q) each = new Queue;
    std::thread steal(
        [&] { std::less<>()(q[0], q[1]) ? LockBoth(q[0], q[1]) : LockBoth(q[1], q[0]); });
    LockBoth(q[0], q[1]);  // Drain.
    steal.join();
    for (Queue* each : q) delete each;
  }
}
