// expect: unset-value
// expect: verified with -DSTORE_FIRST
// flags: -std=c++17
// Before C++20, an atomic's default constructor leaves it unset.

#include <atomic>
#include <thread>

struct Pool {
  Pool() {
#ifdef STORE_FIRST
    pending = 0;
#endif
  }
  std::atomic<int> pending;
};

int main() {
  Pool pool;
  std::thread worker([&] { ++pool.pending; });
  worker.join();
}
