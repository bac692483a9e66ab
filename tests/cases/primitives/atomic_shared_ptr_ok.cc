// expect: verified
// An atomic shared_ptr is replaced while another thread loads it.

#include <atomic>
#include <cassert>
#include <memory>
#include <thread>

int main() {
  std::atomic<std::shared_ptr<int>> current(std::make_shared<int>(1));
  std::thread writer([&] { current.store(std::make_shared<int>(2)); });
  const std::shared_ptr<int> seen = current.load();
  assert(*seen == 1 || *seen == 2);
  writer.join();
}
