// expect: assertion
// replays: v1:assertion:::0x3,1x2,0:f5f8925c
// A 16-byte atomic never tears, but two loads may differ. The halves come from two loads.

#include <atomic>
#include <cassert>
#include <cstdint>
#include <thread>

struct alignas(16) Pair {
  std::int64_t first;
  std::int64_t second;
};

int main() {
  std::atomic<Pair> pair{Pair{0, 0}};
  std::thread writer([&] {
    Pair old{0, 0};
    pair.compare_exchange_strong(old, Pair{1, 1});
  });
  const Pair seen = pair.load();
  assert(seen.first == pair.load().second);
  writer.join();
}
