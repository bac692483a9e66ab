// expect: crash
// A pointer that another thread publishes is followed without a test.

#include <atomic>
#include <cassert>
#include <thread>

int value = 1;
std::atomic<int*> published{nullptr};

int main() {
  std::thread worker([] { published = &value; });
  const int* pointer = published;
  assert(*pointer == 1);
  worker.join();
}
