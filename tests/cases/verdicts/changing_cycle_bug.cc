// expect: livelock
// A loop changes memory on every turn but comes back to the same states for ever.

#include <atomic>
#include <thread>

int main() {
  std::atomic<int> phase{0};
  std::thread worker([&] {
    while (phase != 3) phase = (phase + 1) % 3;
  });
  worker.join();
}
