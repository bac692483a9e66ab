// expect: verified with -DSTORE=release -DUPDATE=1
// expect: verified with -DSTORE=seq_cst -DUPDATE=1
// expect: data-race with -DSTORE=relaxed -DUPDATE=1
// expect: data-race with -DSTORE=release -DUPDATE=0
// Another thread's relaxed update continues a release sequence; its plain store does not.

#include <atomic>
#include <cassert>
#include <thread>

#ifndef STORE
#define STORE release
#endif
#ifndef UPDATE
#define UPDATE 1
#endif

constexpr auto kStore = std::memory_order::STORE;

int data = 0;
std::atomic<int> flag{0};

int main() {
  std::thread first([] {
    data = 1;
    flag.store(1, kStore);
  });
  std::thread second([] {
    if (flag.load(std::memory_order_relaxed) != 1) return;
    if (UPDATE) {
      flag.fetch_add(1, std::memory_order_relaxed);
    } else {
      flag.store(2, std::memory_order_relaxed);
    }
  });
  if (flag.load(std::memory_order_acquire) == 2) assert(data == 1);
  first.join();
  second.join();
}
