// expect: unset-value
// says: (pool.keep_alive
// The report names the member, and not the copy of it that the library tests.

#include <chrono>
#include <condition_variable>
#include <mutex>

struct Pool {
  Pool() {}
  std::mutex mutex;
  std::condition_variable work;
  std::chrono::milliseconds keep_alive;
};

int main() {
  Pool pool;
  std::unique_lock lock(pool.mutex);
  pool.work.wait_for(lock, pool.keep_alive);
}
