// expect: data-race
// The reference count is atomic, but one shared_ptr object is not.

#include <memory>
#include <thread>

int main() {
  auto pointer = std::make_shared<int>(1);
  const auto keep = pointer;
  std::thread worker([&] { pointer.reset(); });
  const bool empty = !pointer;
  worker.join();
  return empty && *keep != 1;
}
