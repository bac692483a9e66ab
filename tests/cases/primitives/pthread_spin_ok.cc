// expect: verified
// A raw spin lock excludes and orders.

#include <pthread.h>

#include <cassert>
#include <thread>

pthread_spinlock_t lock;
int count = 0;

void Increment() {
  pthread_spin_lock(&lock);
  ++count;
  pthread_spin_unlock(&lock);
}

int main() {
  pthread_spin_init(&lock, PTHREAD_PROCESS_PRIVATE);
  std::thread worker(Increment);
  Increment();
  worker.join();
  pthread_spin_destroy(&lock);
  assert(count == 2);
}
