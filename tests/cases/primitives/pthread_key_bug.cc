// expect: leak
// replays: v1:leak:::0x3,2,1x4,2,0x4:c9613b0c
// A key made under pthread_once holds a block per thread, and has no destructor.

#include <pthread.h>

#include <cassert>
#include <cstdlib>
#include <thread>

pthread_once_t once = PTHREAD_ONCE_INIT;
pthread_key_t key;

void Work() {
  pthread_once(&once, [] { pthread_key_create(&key, nullptr); });
  assert(pthread_getspecific(key) == nullptr);
  pthread_setspecific(key, std::malloc(8));
}

int main() {
  std::thread first(Work);
  std::thread second(Work);
  first.join();
  second.join();
}
