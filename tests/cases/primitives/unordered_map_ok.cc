// expect: verified
// Two threads insert into a hash table, each under the lock.

#include <cassert>
#include <mutex>
#include <thread>
#include <unordered_map>

int main() {
  std::mutex mutex;
  std::unordered_map<int, int> table{{0, 0}};
  std::thread worker([&] {
    const std::lock_guard lock(mutex);
    table[1] = 1;
  });
  {
    const std::lock_guard lock(mutex);
    table[2] = 2;
  }
  worker.join();
  assert(table.size() == 3);
}
