// expect: assertion
// States differ only in one byte of a block, read much later through a copy.

#include <cassert>
#include <cstring>
#include <mutex>
#include <thread>
#include <vector>

std::mutex mutex;

int main() {
  std::vector<char> order(64);
  const auto mark = [&](char id) {
    const std::lock_guard lock(mutex);
    order[41] = id;
  };
  std::thread first(mark, 1);
  std::thread second(mark, 2);
  first.join();
  second.join();
  std::thread reader([&] {
    char copy[64];
    std::memcpy(copy, order.data(), sizeof(copy));
    assert(copy[41] == 2);
  });
  reader.join();
}
