// expect: deadlock
// Two threads name two mutexes in opposite orders.

#include <cassert>
#include <mutex>
#include <thread>

std::mutex left;
std::mutex right;
int count = 0;

int main() {
  std::thread worker([] {
    const std::lock_guard first(left);
    const std::lock_guard second(right);
    ++count;
  });
  right.lock();
  left.lock();
  ++count;
  left.unlock();
  right.unlock();
  worker.join();
  assert(count == 2);
}
