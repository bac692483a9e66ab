// expect: verified
// A semaphore with one permit guards a counter.

#include <cassert>
#include <semaphore>
#include <thread>

std::counting_semaphore<2> permits(1);
int count = 0;

void Increment() {
  permits.acquire();
  ++count;
  permits.release();
}

int main() {
  std::thread worker(Increment);
  Increment();
  worker.join();
  assert(count == 2);
}
