// expect: verified
// An error-checking mutex reports a second lock and a stray unlock instead of hanging.

#include <pthread.h>

#include <cassert>
#include <cerrno>

int main() {
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_ERRORCHECK);
  pthread_mutex_t mutex;
  pthread_mutex_init(&mutex, &attributes);
  pthread_mutexattr_destroy(&attributes);
  pthread_mutex_lock(&mutex);
  const int relocked = pthread_mutex_lock(&mutex);
  assert(relocked == EDEADLK);
  pthread_mutex_unlock(&mutex);
  errno = pthread_mutex_unlock(&mutex);
  assert(errno == EPERM);
  pthread_mutex_destroy(&mutex);
}
