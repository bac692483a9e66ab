// expect: assertion
// replays: v1:assertion:::0x3,1x2,0:f5f8925c
// An object may expire between expired() and lock().

#include <cassert>
#include <memory>
#include <thread>

int main() {
  auto owner = std::make_shared<int>(1);
  const std::weak_ptr<int> weak = owner;
  std::thread worker([&] { owner.reset(); });
  if (!weak.expired()) assert(weak.lock() != nullptr);
  worker.join();
}
