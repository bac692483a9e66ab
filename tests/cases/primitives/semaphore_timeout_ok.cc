// expect: verified
// A timed acquire may time out, so the caller falls back to a plain one.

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
  if (!acquired) done.acquire();
  assert(data == 1);
  worker.join();
}
