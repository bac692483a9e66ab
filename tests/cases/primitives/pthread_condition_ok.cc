// expect: verified
// A raw condition wait sits in a loop.

#include <pthread.h>

#include <cassert>

pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
bool ready = false;

void* Work(void* argument) {
  pthread_mutex_lock(&mutex);
  ready = true;
  pthread_cond_signal(&changed);
  pthread_mutex_unlock(&mutex);
  return argument;
}

int main() {
  pthread_t worker;
  pthread_create(&worker, nullptr, Work, &ready);
  pthread_mutex_lock(&mutex);
  while (!ready) pthread_cond_wait(&changed, &mutex);
  assert(ready);
  pthread_mutex_unlock(&mutex);
  void* result = nullptr;
  pthread_join(worker, &result);
  assert(result == &ready);
}
