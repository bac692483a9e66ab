// Loses an update, unless FIXED is defined. It avoids the C++ library, so it builds quickly.

#include <pthread.h>

#include <cassert>

int count = 0;

void* Increment(void* /*unused*/) {
#ifdef FIXED
  __atomic_fetch_add(&count, 1, __ATOMIC_SEQ_CST);
#else
  __atomic_store_n(&count, __atomic_load_n(&count, __ATOMIC_SEQ_CST) + 1, __ATOMIC_SEQ_CST);
#endif
  return nullptr;
}

int main() {
  pthread_t other;
  pthread_create(&other, nullptr, Increment, nullptr);
  Increment(nullptr);
  pthread_join(other, nullptr);
  assert(count == 2);
}
