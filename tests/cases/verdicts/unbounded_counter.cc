// expect: incomplete
// options: --time-limit 2
// A spin loop counts its turns, so every turn is a new state.

#include <atomic>
#include <cassert>
#include <cstdint>
#include <thread>

int main() {
  std::atomic<bool> done{false};
  std::atomic<std::uint64_t> turns{0};
  std::thread worker([&] { done = true; });
  while (!done) ++turns;
  worker.join();
  assert(turns != 1ULL << 60);
}
