// expect: verified
// Waiting works on an atomic that is wider than a futex word.

#include <atomic>
#include <cassert>
#include <cstdint>
#include <thread>

int main() {
  std::atomic<std::uint64_t> state{0};
  std::thread worker([&] {
    state = 1ULL << 40;
    state.notify_all();
  });
  state.wait(0);
  assert(state == 1ULL << 40);
  worker.join();
}
