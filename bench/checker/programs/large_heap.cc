// expect: verified
// Threads update a few entries of a table, which is filled before and summed after.

#include <cassert>
#include <cstddef>
#include <mutex>
#include <numeric>
#include <thread>
#include <vector>

#ifndef BYTES
#define BYTES 10'000'000
#endif

int main() {
  constexpr size_t kThreads = 5;
  constexpr size_t kUpdates = 8;
  std::vector<size_t> table(BYTES / sizeof(size_t), 1);
  std::mutex mutex;
  std::thread threads[kThreads];
  for (size_t t = 0; t < kThreads; ++t) {
    threads[t] = std::thread([&, t] {
      for (size_t i = 0; i < kUpdates; ++i) {
        const std::lock_guard lock(mutex);
        ++table[(t * 7919 + i * 104729) % table.size()];
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  assert(std::accumulate(table.begin(), table.end(), size_t{0}) ==
         table.size() + kThreads * kUpdates);
}
