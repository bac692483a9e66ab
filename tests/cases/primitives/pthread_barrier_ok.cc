// expect: verified
// A raw barrier orders both ways and names one serial thread.

#include <pthread.h>

#include <cassert>
#include <thread>

pthread_barrier_t barrier;
int slots[2];
int serial = 0;

void Work(int id) {
  slots[id] = 1;
  const int role = pthread_barrier_wait(&barrier);
  if (role == PTHREAD_BARRIER_SERIAL_THREAD) ++serial;
  assert(slots[1 - id] == 1);
}

int main() {
  pthread_barrier_init(&barrier, nullptr, 2);
  std::thread worker(Work, 1);
  Work(0);
  worker.join();
  pthread_barrier_destroy(&barrier);
  assert(serial == 1);
}
