// Lesson 3, with its bug: losing the race for a worker slot is taken to mean that the pool is full.

#include <cassert>
#include <thread>

#include "small_pool.h"

bool Execute(SmallPool& pool, Task task) {
  const Answer answer = pool.Offer(task);
  if (answer != Answer::kDeclined) return answer == Answer::kQueued;
  return pool.Grow(task);
}

void Submit(SmallPool* pool) {
  const bool accepted = Execute(*pool, [] {});
  assert(accepted);
}

int main() {
  SmallPool pool;
  std::thread other(Submit, &pool);
  Submit(&pool);
  other.join();
}
