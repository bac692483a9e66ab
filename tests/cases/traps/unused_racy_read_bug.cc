// expect: data-race
// A read races although its value is never used.

#include <thread>

int data = 0;

int main() {
  std::thread worker([] { data = 1; });
  [[maybe_unused]] const int unused = data;
  worker.join();
}
