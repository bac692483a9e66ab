// expect: assertion with -DSTORE=relaxed -DLOAD=relaxed
// expect: verified with -DSTORE=release -DLOAD=acquire
// An update made after seeing a relaxed flag may still precede the store made before the flag.

#include <atomic>
#include <cassert>
#include <thread>

#ifndef STORE
#define STORE seq_cst
#endif
#ifndef LOAD
#define LOAD seq_cst
#endif

constexpr auto kStore = std::memory_order::STORE;
constexpr auto kLoad = std::memory_order::LOAD;

std::atomic<int> x{0};
std::atomic<int> y{0};

int main() {
  std::thread first([] {
    x.store(10, std::memory_order_relaxed);
    y.store(1, kStore);
  });
  if (y.load(kLoad) == 1) {
    const int old = x.fetch_add(1, std::memory_order_relaxed);
    assert(old == 10);
  }
  first.join();
}
