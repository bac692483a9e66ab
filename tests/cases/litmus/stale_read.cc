// expect: assertion with -DLOAD=relaxed -DVALUE=0
// expect: assertion with -DLOAD=relaxed -DVALUE=1
// expect: assertion with -DLOAD=relaxed -DVALUE=3
// expect: verified with -DLOAD=relaxed -DVALUE=6
// expect: verified with -DLOAD=acquire -DVALUE=0
// expect: verified with -DLOAD=acquire -DVALUE=4
// After a relaxed flag, a load may return any of five earlier values, however old.

#include <atomic>
#include <cassert>
#include <thread>

#ifndef LOAD
#define LOAD acquire
#endif
#ifndef VALUE
#define VALUE 0
#endif

constexpr auto kLoad = std::memory_order::LOAD;

std::atomic<int> x{0};
std::atomic<int> flag{0};

int main() {
  std::thread first([] {
    for (int i = 1; i <= 5; ++i) x.store(i, std::memory_order_relaxed);
    flag.store(1, std::memory_order_release);
  });
  if (flag.load(kLoad) == 1) assert(x.load(std::memory_order_relaxed) != VALUE);
  first.join();
}
