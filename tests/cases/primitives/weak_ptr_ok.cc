// expect: verified
// An object may expire at any time, so the result of lock() is tested.

#include <cassert>
#include <memory>
#include <thread>

int main() {
  auto owner = std::make_shared<int>(1);
  const std::weak_ptr<int> weak = owner;
  std::thread worker([&] { owner.reset(); });
  if (const auto locked = weak.lock()) assert(*locked == 1);
  worker.join();
}
