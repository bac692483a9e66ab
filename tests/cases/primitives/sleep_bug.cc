// expect: data-race
// Sleeping orders nothing.

#include <cassert>
#include <chrono>
#include <thread>

int main() {
  int result = 0;
  std::thread worker([&] { result = 1; });
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  assert(result <= 1);
  worker.join();
}
