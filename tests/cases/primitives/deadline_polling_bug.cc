// expect: assertion
// replays: v1:assertion:::0x2,0c0,0,0c1,0:7696a995
// A loop polls a flag until a deadline, which may pass first.

#include <atomic>
#include <cassert>
#include <chrono>
#include <thread>

int main() {
  std::atomic<bool> done{false};
  std::thread worker([&] { done = true; });
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  while (!done && std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  assert(done);
  worker.join();
}
