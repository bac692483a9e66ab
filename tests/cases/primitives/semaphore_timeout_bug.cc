// expect: assertion
// A timed acquire may time out.

#include <cassert>
#include <chrono>
#include <semaphore>
#include <thread>

int main() {
  std::binary_semaphore done(0);
  int data = 0;
  std::thread worker([&] {
    data = 1;
    done.release();
  });
  const bool acquired = done.try_acquire_for(std::chrono::seconds(1));
  assert(acquired);
  assert(data == 1);
  worker.join();
}
