// expect: verified
// Each thread spins on the other's flag, and one sets its own first.

#include <atomic>
#include <thread>

std::atomic<bool> first{false};
std::atomic<bool> second{false};

int main() {
  std::thread worker([] {
    while (!first) std::this_thread::yield();
    second = true;
  });
  first = true;
  while (!second) std::this_thread::yield();
  worker.join();
}
