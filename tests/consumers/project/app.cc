// Uses each of the reference classes.

#include <cstdio>

#include "reference/blocking_queue.h"
#include "reference/eager_executor.h"
#include "reference/growable_pool.h"

int main() {
  poolproof::BlockingQueue<int> queue(1);
  poolproof::GrowablePool producers({.workers = 1, .max = 2});
  poolproof::EagerExecutor consumers({.core = 1, .max = 2});
  producers.execute([&] { queue.put(6); });
  auto answer = consumers.submit([&] { return queue.take().item.value_or(0) * 7; });
  std::printf("the answer is %d\n", answer.get());
}
