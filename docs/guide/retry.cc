// Lesson 4, with its bug: the retry relies on a worker that may since have expired.

#include <atomic>
#include <cassert>
#include <thread>

#include "small_pool.h"

bool Execute(SmallPool& pool, Task task) {
  const Answer answer = pool.Offer(task);
  if (answer != Answer::kDeclined) return answer == Answer::kQueued;
  return pool.Grow(task) || pool.Enqueue(task);
}

std::atomic<int> ran = 0;

void Submit(SmallPool* pool) {
  const bool accepted = Execute(*pool, [] { ++ran; });
  assert(accepted);
}

int main() {
  {
    SmallPool pool;
    std::thread other(Submit, &pool);
    Submit(&pool);
    other.join();
  }
  assert(ran == 2);
}
