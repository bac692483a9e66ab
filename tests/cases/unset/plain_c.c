// expect: unset-value in atomic
// expect: unset-value in mutex
// expect: unset-value in result
// expect: verified in dropped
// expect: verified in set
// A pool in C that comes from malloc, and functions that return nothing.

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#pragma clang diagnostic ignored "-Wreturn-type"

struct Pool {
  pthread_mutex_t mutex;
  atomic_bool stop;
  atomic_int slot;
  int done;
};

static int CountOf(const struct Pool* pool) {
  if (pool->done > 0) return pool->done;
}

static void* Work(void* argument) {
  struct Pool* const pool = argument;
  // As a thief does that then loses its race.
  const int task = atomic_load(&pool->slot);
  if (atomic_load(&pool->stop)) return NULL;
  pthread_mutex_lock(&pool->mutex);
  pool->done = task;
  pthread_mutex_unlock(&pool->mutex);
}

int main(int count, char** arguments) {
  const char* const scenario = arguments[count - 1];
  struct Pool* const pool = malloc(sizeof *pool);
  if (strcmp(scenario, "mutex") != 0) pthread_mutex_init(&pool->mutex, NULL);
  if (strcmp(scenario, "atomic") != 0) atomic_store(&pool->stop, strcmp(scenario, "dropped") == 0);
  if (strcmp(scenario, "dropped") != 0) atomic_init(&pool->slot, strcmp(scenario, "result") != 0);
  pool->done = 1;
  pthread_t worker;
  pthread_create(&worker, NULL, Work, pool);
  pthread_join(worker, NULL);
  const int done = CountOf(pool);
  free(pool);
  return done - 1;
}
