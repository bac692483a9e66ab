// expect: verified
// Two threads name two mutexes in opposite orders, which scoped_lock and std::lock allow.

#include <cassert>
#include <mutex>
#include <thread>

std::mutex left;
std::mutex right;
int count = 0;

int main() {
  std::thread worker([] {
    const std::scoped_lock both(left, right);
    ++count;
  });
  std::lock(right, left);
  ++count;
  left.unlock();
  right.unlock();
  worker.join();
  assert(count == 2);
}
