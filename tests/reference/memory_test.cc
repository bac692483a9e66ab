#include <malloc.h>

#include <array>
#include <catch2/catch_test_macros.hpp>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <thread>
#include <utility>

#include "checker/model.h"
#include "reference/eager_executor.h"

namespace {
thread_local int allocations = 0;
}

void* operator new(std::size_t size) {
  ++allocations;
  if (void* const memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return std::malloc(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace poolproof {
namespace {

// Includes the stack of any thread that has ended but was never joined.
long MappedPages() {
  long pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  return pages;
}

void CheckFlatOver(int cycles) {
  mallopt(M_ARENA_MAX, 1);  // Each further arena would map 64 MB, at a moment of its own choosing.
  BlockingQueue<bool> retired(1);
  const auto start_thread = [&](std::function<void()> body) {
    return std::thread([&retired, body = std::move(body)] {
      body();
      retired.put(true);
    });
  };
  EagerExecutor pool(
      {.max = 1, .keep_alive = std::chrono::seconds(0), .hooks = {.start_thread = start_thread}});
  const auto grow_and_shrink = [&](int times) {
    for (int cycle = 0; cycle < times; ++cycle) {
      pool.execute([] {});
      retired.take();
    }
    AwaitOthersBlocked();
  };
  grow_and_shrink(100);
  const long pages = MappedPages();
  const std::size_t heap = mallinfo2().uordblks;
  grow_and_shrink(cycles);
  CHECK(pool.counters().completed == 100 + cycles);
  CHECK(mallinfo2().uordblks < heap + 16'000);
  CHECK(MappedPages() < pages + 50'000);  // The C library keeps a few stacks, of 2,048 pages each.
}

TEST_CASE("memory is flat over grow-and-shrink cycles") { CheckFlatOver(5'000); }
TEST_CASE("memory is flat over a million cycles", "[.million]") { CheckFlatOver(1'000'000); }

TEST_CASE("submitting a small task does not allocate") {
  EagerExecutor pool({.core = 1, .max = 1, .capacity = 2, .policy = Block()});
  pool.prestart();
  pool.execute([] {});
  const int before = allocations;
  for (int task = 0; task < 1000; ++task) {
    pool.execute(
        [captured = std::array<char, Task::kInlineBytes>{}] { static_cast<void>(captured); });
  }
  const int after_small = allocations;
  pool.execute(
      [captured = std::array<char, Task::kInlineBytes + 1>{}] { static_cast<void>(captured); });
  const int after_large = allocations;
  CHECK(after_small == before);
  CHECK(after_large == before + 1);
}

}  // namespace
}  // namespace poolproof
