// flags: -std=c++23
// expect: verified in handed_over
// expect: verified in constant_primitives
// expect: verified in pointer_wait
// expect: deadlock in pointer_never_notified
// expect: misuse in error_as_value
// expect: data-race in shared_generator
// expect: data-race in shared_flat_map
// The library's newer types, used between threads.
#include <atomic>
#include <barrier>
#include <cassert>
#include <expected>
#include <flat_map>
#include <generator>
#include <latch>
#include <memory>
#include <ranges>
#include <semaphore>
#include <spanstream>
#include <string_view>
#include <thread>
#include <vector>

constinit std::binary_semaphore ready(0);
constinit std::latch done(1);
constinit std::barrier<> together(2);

std::generator<int> Count(int end) {
  for (int each = 0; each < end; ++each) co_yield each;
}

void HandOver() {
  std::expected<std::vector<int>, int> result = std::unexpected(1);
  std::flat_map<int, int> table;
  std::jthread([&] {
    result = Count(3) | std::ranges::to<std::vector>();
    table[2] = 4;
  }).join();
  char text[4] = {};
  std::ospanstream(text) << result->size() << table.at(2);
  assert(std::string_view(text) == "34");
}

void ConstantPrimitives() {
  int value = 0;
  const std::jthread other([&] {
    ready.acquire();
    ++value;
    done.count_down();
    together.arrive_and_wait();
  });
  value = 1;
  ready.release();
  done.wait();
  assert(value == 2);
  together.arrive_and_wait();
}

void WaitForPointer(bool notifies) {
  std::atomic<std::shared_ptr<int>> slot;
  const std::jthread other([&] {
    slot = std::make_shared<int>(1);
    if (notifies) slot.notify_one();
  });
  slot.wait(nullptr);
  assert(*slot.load() == 1);
}

int main(int /*argc*/, char** argv) {
  const std::string_view scenario = argv[1];
  if (scenario == "handed_over") HandOver();
  if (scenario == "constant_primitives") ConstantPrimitives();
  if (scenario == "pointer_wait") WaitForPointer(true);
  if (scenario == "pointer_never_notified") WaitForPointer(false);
  if (scenario == "error_as_value") return *std::expected<int, int>(std::unexpect, 0);
  if (scenario == "shared_generator") {
    auto numbers = Count(4);
    auto next = numbers.begin();
    const std::jthread other([&] { ++next; });
    return *next;
  }
  if (scenario == "shared_flat_map") {
    std::flat_map<int, int> table = {{1, 1}};
    const std::jthread other([&] { table.at(1) = 2; });
    return table.at(1);
  }
}
