// expect: verified
// A pointer that another thread publishes is followed after a test.

#include <atomic>
#include <cassert>
#include <thread>

int value = 1;
std::atomic<int*> published{nullptr};

int main() {
  std::thread worker([] { published = &value; });
  const int* pointer = published;
  if (pointer != nullptr) assert(*pointer == 1);
  worker.join();
}
