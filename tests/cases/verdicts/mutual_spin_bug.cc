// expect: livelock
// Each thread spins on the other's flag, and sets its own only afterwards.

#include <atomic>
#include <thread>

std::atomic<bool> first{false};
std::atomic<bool> second{false};

int main() {
  std::thread worker([] {
    while (!first) std::this_thread::yield();
    second = true;
  });
  while (!second) std::this_thread::yield();
  first = true;
  worker.join();
}
