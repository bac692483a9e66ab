// expect: data-race
// A writer takes a raw read-write lock for reading.

#include <pthread.h>

#include <cassert>
#include <thread>

pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
int value = 0;

int main() {
  std::thread writer([] {
    pthread_rwlock_rdlock(&lock);
    value = 1;
    pthread_rwlock_unlock(&lock);
  });
  pthread_rwlock_rdlock(&lock);
  assert(value <= 1);
  pthread_rwlock_unlock(&lock);
  writer.join();
}
