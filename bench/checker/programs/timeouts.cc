// expect: verified
// Heavy in timeouts: every wait has one, and the consumers keep their own deadlines.

#include <cassert>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

using namespace std::chrono_literals;

std::mutex mutex;
std::condition_variable changed;
int stock = 0;
int taken = 0;

void Produce() {
  for (int i = 0; i < 3; ++i) {
    std::unique_lock lock(mutex);
    if (!changed.wait_for(lock, 5ms, [] { return stock < 2; })) continue;
    ++stock;
    changed.notify_all();
  }
}

void Consume() {
  for (int i = 0; i < 2; ++i) {
    const auto deadline = std::chrono::steady_clock::now() + 60s;
    std::unique_lock lock(mutex);
    if (!changed.wait_until(lock, deadline, [] { return stock > 0; })) return;
    --stock;
    ++taken;
    changed.notify_all();
  }
}

int main() {
  std::thread threads[] = {std::thread(Produce), std::thread(Produce), std::thread(Consume),
                           std::thread(Consume), std::thread(Consume)};
  for (std::thread& thread : threads) thread.join();
  assert(stock <= 2 && stock + taken <= 6);
}
