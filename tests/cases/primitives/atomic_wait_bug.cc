// expect: deadlock
// A store to a waited-on atomic is not followed by a notification.

#include <atomic>
#include <cassert>
#include <thread>

int main() {
  std::atomic<int> state{0};
  int data = 0;
  std::thread worker([&] {
    data = 7;
    state = 1;
  });
  state.wait(0);
  assert(data == 7);
  worker.join();
}
