// expect: verified
// A POSIX semaphore is awaited twice and posted twice.

#include <semaphore.h>

#include <cassert>
#include <thread>

int main() {
  sem_t items;
  sem_init(&items, 0, 0);
  int data = 0;
  std::thread worker([&] {
    data = 1;
    sem_post(&items);
    sem_post(&items);
  });
  sem_wait(&items);
  assert(data == 1);
  sem_wait(&items);
  worker.join();
  sem_destroy(&items);
}
