// expect: assertion with -DSTORE=relaxed -DLOAD=relaxed
// expect: assertion with -DSTORE=release -DLOAD=relaxed
// expect: assertion with -DSTORE=relaxed -DLOAD=acquire
// expect: assertion with -DSTORE=seq_cst -DLOAD=relaxed
// expect: assertion with -DSTORE=relaxed -DLOAD=seq_cst
// expect: verified with -DSTORE=release -DLOAD=acquire
// expect: verified with -DSTORE=seq_cst -DLOAD=acquire
// expect: verified with -DSTORE=seq_cst -DLOAD=seq_cst
// MP: seeing the flag implies seeing the atomic data only if a release meets an acquire.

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

std::atomic<int> data{0};
std::atomic<int> flag{0};

int main() {
  std::thread first([] {
    data.store(1, std::memory_order_relaxed);
    flag.store(1, kStore);
  });
  if (flag.load(kLoad) == 1) assert(data.load(std::memory_order_relaxed) == 1);
  first.join();
}
