// expect: data-race with -DFAILURE=relaxed
// expect: verified with -DFAILURE=acquire
// expect: verified with -DFAILURE=seq_cst
// A failed compare-exchange is a load with the failure order.

#include <atomic>
#include <cassert>
#include <thread>

#ifndef FAILURE
#define FAILURE acquire
#endif

constexpr auto kFailure = std::memory_order::FAILURE;

int data = 0;
std::atomic<int> flag{0};

int main() {
  std::thread first([] {
    data = 1;
    flag.store(1, std::memory_order_release);
  });
  int expected = 0;
  if (!flag.compare_exchange_strong(expected, 2, std::memory_order_seq_cst, kFailure))
    assert(data == 1);
  first.join();
}
