// expect: verified
// A block held by a thread that is still running when main returns is not leaked.

#include <atomic>
#include <memory>
#include <thread>

std::atomic<int*> shown{nullptr};
std::atomic<bool> started{false};

int main() {
  std::thread([] {
    const auto block = std::make_unique<int>(1);
    shown = block.get();
    shown = nullptr;
    started = true;
    while (started) std::this_thread::yield();
  }).detach();
  while (!started) std::this_thread::yield();
}
