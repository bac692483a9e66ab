// expect: data-race with -DWRITER=relaxed -DREADER=relaxed
// expect: data-race with -DWRITER=release -DREADER=relaxed
// expect: data-race with -DWRITER=relaxed -DREADER=acquire
// expect: data-race with -DWRITER=acquire -DREADER=release
// expect: verified with -DWRITER=release -DREADER=acquire
// expect: verified with -DWRITER=acq_rel -DREADER=acq_rel
// expect: verified with -DWRITER=seq_cst -DREADER=seq_cst
// MP of plain data through a relaxed flag, with a fence on each side.

#include <atomic>
#include <cassert>
#include <thread>

#ifndef WRITER
#define WRITER release
#endif
#ifndef READER
#define READER acquire
#endif

constexpr auto kWriter = std::memory_order::WRITER;
constexpr auto kReader = std::memory_order::READER;

int data = 0;
std::atomic<int> flag{0};

int main() {
  std::thread first([] {
    data = 1;
    std::atomic_thread_fence(kWriter);
    flag.store(1, std::memory_order_relaxed);
  });
  if (flag.load(std::memory_order_relaxed) == 1) {
    std::atomic_thread_fence(kReader);
    assert(data == 1);
  }
  first.join();
}
