// expect: misuse
// A std::mutex is destroyed while locked. Its destructor is trivial, so only the free shows it.

#include <memory>
#include <mutex>

int main() {
  auto mutex = std::make_unique<std::mutex>();
  mutex->lock();
  mutex.reset();
}
